# shellcheck shell=bash
# Runs test programs. Source it from the project's root.

# Makes the driver with this ICD file the only one.
use_driver() {
  if [[ ! -f $1 ]]; then
    echo "The tests need the Vulkan driver $1" >&2
    return 1
  fi
  export VK_ICD_FILENAMES=$1 VK_DRIVER_FILES=$1
}

# A driver that the caller chose stays, so that the suite can run on a real GPU.
use_lavapipe() {
  use_driver "${VK_DRIVER_FILES:-/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json}"
}

# run_suite BUILD_FOLDER [WORD...]: each tests/*/test_*.c, test_*.py and test_*.sh is a program.
run_suite() {
  local build=$1 source word failed=() passed=0
  shift
  export HOPSCOPE_BUILD=$PWD/$build
  for source in tests/*/test_*; do
    for word in "${@:-test_}"; do
      [[ $source == *"$word"* ]] || continue
      echo "== $source"
      if run_test_program "$build" "$source"; then
        passed=$((passed + 1))
      else
        failed+=("$source")
      fi
      break
    done
  done
  ((${#failed[@]} == 0)) || printf 'FAILED: %s\n' "${failed[@]}"
  echo "$passed passed, ${#failed[@]} failed"
  ((passed > 0 && ${#failed[@]} == 0))
}

run_test_program() {
  case $2 in
    *.c) timeout 600 "$1/${2%.c}" ;;
    *.py) PYTHONDONTWRITEBYTECODE=1 timeout 600 /usr/bin/python3 "$2" ;;
    *.sh) timeout 600 bash "$2" ;;
  esac </dev/null
}
