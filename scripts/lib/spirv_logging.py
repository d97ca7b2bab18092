"""Makes a shader log every access to shared memory, and every barrier.

It works on glslang's unoptimised SPIR-V, as text, so it needs no help from the shader's source.
The shader must hold log_access() from tests/shaders/access_log.glsl.
"""
import re

READ, WRITE, BARRIER = 1, 2, 3


class Logger:
    """Addresses and sizes are in words of 32 bits, and are computed as the shader runs, since
    the lengths of arrays may be specialisation constants."""

    def __init__(self, lines: list[list[str]]) -> None:
        self.defined = {words[0]: words[2:] for words in lines if words[1:2] == ["="]}
        self.shared = [name for name, words in self.defined.items()
                       if words[0] == "OpVariable" and words[2] == "Workgroup"]
        (self.log,) = (name for name, words in self.defined.items()
                       if name.startswith("%log_access") and words[0] == "OpFunction")
        self.constants: dict[int, str] = {}
        self.out: list[str] = []

    def constant(self, value: int) -> str:
        return self.constants.setdefault(value, f"%logging_constant_{value}")

    def emit(self, operation: str, *operands: str, result_type: str = "%uint") -> str:
        name = f"%logging_{len(self.out)}"
        self.out.append(f"{name} = {operation} {result_type} {' '.join(operands)}")
        return name

    def pointee(self, pointer: str) -> str:
        return self.defined[self.defined[pointer][1]][2]

    def is_shared(self, pointer: str) -> bool:
        words = self.defined.get(pointer, [])
        return self.defined.get("".join(words[1:2]), [])[:2] == ["OpTypePointer", "Workgroup"]

    def size_of(self, *types: str) -> str:
        total = self.constant(0)
        for name in types:
            kind, *operands = self.defined[name]
            if kind in ("OpTypeVector", "OpTypeMatrix"):
                size = self.emit("OpIMul", self.size_of(operands[0]),
                                 self.constant(int(operands[1])))
            elif kind == "OpTypeArray":
                size = self.emit("OpIMul", self.size_of(operands[0]), operands[1])
            else:
                size = self.size_of(*operands) if kind == "OpTypeStruct" else self.constant(1)
            total = self.emit("OpIAdd", total, size)
        return total

    def address_of(self, pointer: str) -> str:
        if pointer in self.shared:
            return self.size_of(*map(self.pointee, self.shared[:self.shared.index(pointer)]))
        operation, _, base, *indices = self.defined[pointer]
        if operation != "OpAccessChain":
            raise ValueError(f"cannot follow a pointer to shared memory through {operation}")
        address, current = self.address_of(base), self.pointee(base)
        for index in indices:
            kind, *parts = self.defined[current]
            if kind == "OpTypeStruct":
                member = int(self.defined[index][2])
                offset, current = self.size_of(*parts[:member]), parts[member]
            else:
                offset, current = self.emit("OpIMul", self.size_of(parts[0]), index), parts[0]
            address = self.emit("OpIAdd", address, offset)
        return address

    def call(self, what: int, address: str, size: str) -> None:
        self.emit("OpFunctionCall", self.log, self.constant(what), address, size,
                  result_type="%void")

    def log_before(self, words: list[str]) -> None:
        if words[:1] == ["OpControlBarrier"]:
            self.call(BARRIER, self.constant(0), self.constant(0))
        elif words[:1] == ["OpStore"] or words[2:3] == ["OpLoad"]:
            what, pointer = (WRITE, words[1]) if words[0] == "OpStore" else (READ, words[4])
            if self.is_shared(pointer):
                self.call(what, self.address_of(pointer), self.size_of(self.pointee(pointer)))


def with_logging(assembly: str) -> str:
    lines = assembly.splitlines()
    logger = Logger([line.split() for line in lines])
    for line in lines:
        logger.log_before(line.split())
        logger.out.append(line)
    constants = "".join(f"{name} = OpConstant %uint {value}\n"
                        for value, name in logger.constants.items())
    return re.sub(r"^(?=.* = OpFunction )", constants, "\n".join(logger.out), 1, re.MULTILINE)
