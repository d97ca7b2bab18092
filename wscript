"""Hopscope's build. Each folder with targets has a wscript of its own."""
import json
import os
from typing import Any

from waflib import Options

APPNAME = "hopscope"
VERSION = "1.0.0"
top = "."
out = "build"

STRICT_WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow"]


def options(opt: Any) -> None:
    opt.load("compiler_c gnu_dirs")
    group = opt.get_option_group("Configuration options") or opt
    group.add_option("--lv2dir", help="where LV2 bundles are installed [LIBDIR/lv2]")
    group.add_option("--no-ui", action="store_true", help="leave out the window")
    group.add_option("--no-cli", action="store_true", help="leave out the hopscope command")
    group.add_option("--tests", action="store_true", help="build the tests")
    group.add_option("--werror", action="store_true", help="treat warnings as errors")
    group.add_option("--sanitize", metavar="LIST", help="build with -fsanitize=LIST")


def parts(env: Any) -> list[str]:
    optional = {"ui": env.WITH_UI or env.WITH_CLI, "cli": env.WITH_CLI, "tests": env.WITH_TESTS}
    return ["shaders", "plugin", "ttl"] + [name for name, wanted in optional.items() if wanted]


def configure(conf: Any) -> None:
    chosen, env = Options.options, conf.env
    conf.load("compiler_c gnu_dirs")
    env.WITH_UI, env.WITH_CLI, env.WITH_TESTS = not chosen.no_ui, not chosen.no_cli, chosen.tests
    if env.WITH_TESTS and not (env.WITH_UI and env.WITH_CLI):
        conf.fatal("--tests needs the window and the command")
    lv2dir = chosen.lv2dir or os.path.join(env.LIBDIR, "lv2")
    env.BUNDLE_DIR = os.path.join(os.path.abspath(os.path.expanduser(lv2dir)), "hopscope.lv2")
    env.VERSION = VERSION

    # Ours go first, so that the packager's CFLAGS have the last word.
    env.prepend_value("CFLAGS", ["-std=c11", "-O2", "-g", "-fPIC", "-fvisibility=hidden",
                                 "-fno-math-errno", "-pthread"])
    env.append_value("LINKFLAGS", ["-pthread"])
    env.append_value("DEFINES", ["_GNU_SOURCE", f'HOPSCOPE_VERSION="{VERSION}"'])
    env.append_value("INCLUDES", [conf.path.abspath(), conf.bldnode.abspath()])
    env.append_value("LIB", ["m"])
    env.CFLAGS_STRICT = STRICT_WARNINGS + ["-Werror"] * bool(chosen.werror)
    # A plugin library shows the host its descriptor alone, and outlives dlclose().
    env.LINKFLAGS_MODULE = ["-Wl,--exclude-libs,ALL", "-Wl,-z,nodelete", "-Wl,--as-needed"]
    env.cshlib_PATTERN = "%s.so"
    if chosen.sanitize:
        flags = [f"-fsanitize={chosen.sanitize}", "-fno-sanitize-recover=all",
                 "-fno-omit-frame-pointer"]
        env.append_value("CFLAGS", flags)
        env.append_value("LINKFLAGS", flags)
    else:
        env.append_value("LINKFLAGS_MODULE", ["-Wl,--no-undefined"])
    conf.check_cfg(package="lv2", args=["lv2 >= 1.18", "--cflags"], uselib_store="LV2")
    conf.recurse(parts(env))
    conf.msg("LV2 bundle folder", env.BUNDLE_DIR)


def write_compile_commands(bld: Any) -> None:
    """For clang-tidy and editors."""
    commands = {}
    for generator in (each for group in bld.groups for each in group):
        for task in getattr(generator, "compiled_tasks", []):
            source, env = task.inputs[0].abspath(), task.env
            commands[source] = {
                "directory": bld.bldnode.abspath(), "file": source,
                "arguments": [*env.CC, *env.CFLAGS, *(f"-I{path}" for path in env.INCPATHS),
                              *(f"-D{name}" for name in env.DEFINES), "-c", source]}
    bld.bldnode.make_node("compile_commands.json").write(json.dumps(list(commands.values())))


def build(bld: Any) -> None:
    bld.bundle = bld.bldnode.make_node("lv2/hopscope.lv2")
    bld.bundle.mkdir()
    bld.recurse(parts(bld.env))
    if bld.cmd == "build" and not bld.targets:
        bld.add_post_fun(write_compile_commands)
