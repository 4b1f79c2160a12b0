"""Finds the compiler or runtime behind a command's name, and what it needs when confined."""

import os
import sys
from typing import NamedTuple

from judge import cache
from judge.languages.built import BuildStopped, MissingToolchain

# Every program may read these. That is not all of /usr: toolchains also lie in /usr/local/NAME.
_SYSTEM_FOLDERS = (
    *("/bin/", "/lib/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/usr/share/", "/usr/lib"),
    *("/usr/local/bin/", "/usr/local/share/", "/usr/local/lib"),
)


class Tool(NamedTuple):
    path: str
    identity: str  # changes when the tool does
    readable: tuple[str, ...]


def locate(name: str) -> Tool:
    """Finds an installed tool by name. The only process that it may start is a version manager."""
    found = sys.executable if name == "{python}" else _in_java_home(name) or _on_path(name)
    if found is None:
        raise BuildStopped(MissingToolchain(f"{name} is not installed, or is not on PATH"))
    path = _behind_shim(found)
    real = os.path.realpath(path)
    return Tool(path, f"{path} {stamp(real)}", _own_folders(path, real))


def stamp(path: str) -> str:
    """Returns text that changes whenever the file is replaced or edited."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{os.path.realpath(path)} {status.st_size} {status.st_mtime_ns} {status.st_ino}"


def _in_java_home(name: str) -> str | None:
    """Finds `java` or `javac` in JAVA_HOME, if that is a JDK: the two must be of one version."""
    home = os.environ.get("JAVA_HOME")
    if name in ("java", "javac") and home and _on_path(f"{home}/bin/javac"):
        return _on_path(f"{home}/bin/{name}")
    return None


def _on_path(name: str) -> str | None:
    for folder in [""] if "/" in name else os.get_exec_path():
        path = os.path.abspath(os.path.join(folder, name))
        if os.path.isfile(path) and os.access(path, os.X_OK):
            return path
    return None


def _own_folders(path: str, real: str) -> tuple[str, ...]:
    """Lists the folders that a tool must read besides the system's; never a whole home."""
    folders = []
    for place in dict.fromkeys((path, real)):
        prefix = os.path.dirname(os.path.dirname(place))
        if os.path.isfile(f"{prefix}/lib/jvm.cfg"):  # a JDK, whose settings may be links into /etc
            links = ("lib/jvm.cfg", "conf/logging.properties", "conf/security/java.security")
            folders += [os.path.dirname(os.path.realpath(f"{prefix}/{link}")) for link in links]
        if place.startswith(_SYSTEM_FOLDERS):
            continue
        folders.append(place)
        if os.path.basename(os.path.dirname(place)) != "bin":
            if prefix in ("/usr/local", "/opt"):  # unpacked there, with its libraries beside it
                folders.append(os.path.dirname(place))
            continue
        home = os.path.realpath(os.path.expanduser("~"))
        shared = f"{home}/".startswith(os.path.join(os.path.realpath(prefix), ""))
        if not shared and prefix != f"{home}/.local" and os.path.isdir(f"{prefix}/lib"):
            folders.append(prefix)
        else:
            folders += [f"{prefix}/{part}" for part in ("bin", "lib", "libexec", "include")]
    return tuple(folder for folder in dict.fromkeys(folders) if os.path.exists(folder))


class _Manager(NamedTuple):
    """A version manager, whose shims choose the real tool anew at each start."""

    program: str
    variables: tuple[str, ...]  # prefixes of those that steer it
    choices: tuple[str, ...]  # files that record its choice: absolute, or in any folder above


def _manager_of(path: str) -> _Manager | None:
    folder = os.path.dirname(path)
    rustup = f"{folder}/rustup"
    if os.path.exists(rustup) and os.path.samefile(path, rustup):
        home = os.environ.get("RUSTUP_HOME") or os.path.expanduser("~/.rustup")
        local = ("rust-toolchain", "rust-toolchain.toml")
        return _Manager(rustup, ("RUSTUP_",), (f"{home}/settings.toml", *local))
    if os.path.basename(folder) == "shims":  # pyenv, nodenv, jenv, asdf, mise and their like
        root = os.path.dirname(folder)
        name = os.path.basename(root).lstrip(".")
        if program := _on_path(f"{root}/bin/{name}") or _on_path(name):
            local_files = (".python-version", ".node-version", ".java-version", ".tool-versions")
            shared = (f"{root}/version", os.path.expanduser("~/.config/mise/config.toml"))
            return _Manager(program, (name.upper(),), (*shared, *local_files, "mise.toml"))
    return None


def _behind_shim(path: str) -> str:
    manager = _manager_of(path)
    if manager is None:
        return path
    folders = [os.getcwd()]
    while folders[-1] != "/":
        folders.append(os.path.dirname(folders[-1]))
    choices = sorted({os.path.join(up, name) for up in folders for name in manager.choices})
    variables = sorted(item for item in os.environ.items() if item[0].startswith(manager.variables))
    # Only rustup lists folders in its own settings. With the rest, folders can share an answer.
    folder = folders[0] if manager.variables == ("RUSTUP_",) else ""
    key = cache.digest(path, folder, repr(variables), *filter(None, map(stamp, choices)))

    def remember(folder: os.PathLike[str]) -> None:
        os.symlink(_ask(manager, path), os.path.join(folder, "target"))

    target = os.readlink(cache.entry("shims", key, remember) / "target")
    return target if os.path.exists(target) else _ask(manager, path)


def _ask(manager: _Manager, shim: str) -> str:
    import subprocess

    name = os.path.basename(shim)
    try:
        answer = subprocess.run(
            [manager.program, "which", name],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=30,
            env={**os.environ, "RUSTUP_AUTO_INSTALL": "0"},
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise BuildStopped(MissingToolchain(f"{name} cannot be found: {error}")) from None
    target = os.fsdecode(answer.stdout.strip())
    if answer.returncode or not os.path.isfile(target):
        complaint = answer.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise BuildStopped(MissingToolchain(f"{name} is not installed: {complaint}"))
    return target
