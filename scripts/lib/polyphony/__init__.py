"""The parts of scripts/train-polyphony."""
