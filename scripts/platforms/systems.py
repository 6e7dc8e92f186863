"""Builds Loshu for another system, with that system's Python, and runs it under an emulator."""

import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path

import nanobind

ROOT = Path(__file__).resolve().parents[2]
TOOLS = Path(sys.executable).parent


def call(*command: object, **environment: str) -> None:
    subprocess.run(list(map(str, command)), check=True, env=os.environ | environment)


class System:
    """A system that is emulated. All its files are in one folder under build/."""

    name: str
    emulator: str
    debian: str  # the packages that have the emulator and the compiler
    conda: str  # its names for conda-forge, uv and CMake
    uv: str
    cmake: str
    compiler: str
    flags: tuple[str, ...] = ()
    site: str  # within its Python
    include: str
    extension: str

    def __init__(self) -> None:
        self.folder = ROOT / "build" / self.name
        self.prefix = self.folder / "python"

    def python(self) -> list[str]:
        """Return the command that starts its Python."""
        raise NotImplementedError

    def environment(self) -> dict[str, str]:
        raise NotImplementedError

    def run(self, *arguments: str) -> int:
        """Run its Python, and return the exit status. Wine needs pipes for the three streams."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        command, environment = [*self.python(), *arguments], os.environ | self.environment()
        process = subprocess.Popen(command, env=environment, **pipes)
        # Another process relays it, since one of Wine's may keep the pipe open for good.
        with subprocess.Popen(["cat"], stdin=process.stdout) as relay:
            process.wait()
            with suppress(subprocess.TimeoutExpired):
                relay.wait(10)
            relay.terminate()
        return process.returncode

    def install(self) -> None:
        """Bring its Python, the dependencies and Loshu up to date."""
        if not (shutil.which(self.emulator) and shutil.which(self.compiler)):
            sys.exit(f"First run: apt-get install {self.debian}")
        if not self.prefix.exists():
            where = "--prefix", self.prefix, "--platform", self.conda, "--channel", "conda-forge"
            create = "micromamba", "create", "--quiet", "--yes", *where, "python=3.11"
            call(*create, CONDA_OVERRIDE_WIN="10")
        site = self.prefix / self.site
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        extras = project["optional-dependencies"]
        for_tests = [each for each in extras["dev"] if "==" not in each]  # only linters are pinned
        packages = *project["dependencies"], *extras["photo"], *for_tests
        target = "--target", site, "--python-platform", self.uv, "--python-version", "3.11"
        wheels = "--only-binary", ":all:", "--compile-bytecode", "--quiet"
        call(TOOLS / "uv", "pip", "install", *target, *wheels, *packages)
        shutil.rmtree(site / "loshu", ignore_errors=True)
        shutil.copytree(ROOT / "src" / "loshu", site / "loshu")
        shutil.copy(self.build(), site / "loshu" / f"_native{self.extension}")
        (record := site / "loshu-0.dist-info").mkdir(exist_ok=True)
        metadata = distribution("loshu").read_text("METADATA") or ""
        (record / "METADATA").write_text(metadata, encoding="utf-8")

    def build(self) -> Path:
        """Cross-compile the kernels by the project's own CMakeLists.txt, and return the module."""
        settings = {
            "CMAKE_SYSTEM_NAME": self.cmake,
            "CMAKE_CXX_COMPILER": self.compiler,
            "CMAKE_CXX_FLAGS": " ".join(self.flags),
            "CMAKE_BUILD_TYPE": "Release",
            "CMAKE_MAKE_PROGRAM": TOOLS / "ninja",
            "nanobind_DIR": nanobind.cmake_dir(),
            "Python_EXECUTABLE": sys.executable,
            "Python_INCLUDE_DIR": self.prefix / self.include,
            **self.cmake_settings(),
        }
        kernels, defined = self.folder / "kernels", [f"-D{k}={v}" for k, v in settings.items()]
        call(TOOLS / "cmake", "-S", ROOT, "-B", kernels, "-GNinja", "--log-level=ERROR", *defined)
        call(TOOLS / "cmake", "--build", kernels, "--parallel", os.cpu_count(), "--", "--quiet")
        return next(kernels.glob("_native.*"))

    def cmake_settings(self) -> dict[str, object]:
        return {}


class Windows(System):
    name, conda, uv, cmake = "windows", "win-64", "x86_64-pc-windows-msvc", "Windows"
    compiler = "x86_64-w64-mingw32-g++-posix"
    emulator, debian = "/usr/lib/wine/wine64", "wine wine64 g++-mingw-w64-x86-64-posix"
    # MinGW does not align the stack for vectors of 256 bits and more.
    flags = "-static", "-Wa,-muse-unaligned-vector-move"
    site, include, extension = "Lib/site-packages", "include", ".pyd"

    def python(self) -> list[str]:
        return [self.emulator, str(self.prefix / "python.exe")]

    def environment(self) -> dict[str, str]:
        # Wine's own C runtime lacks functions that NumPy calls. Mono and Gecko would be downloaded.
        overrides = "ucrtbase=n,b;mscoree,mshtml="
        wine = {"WINEPREFIX": str(self.folder / "wine"), "WINEDEBUG": "-all"}
        return wine | {"WINEDLLOVERRIDES": overrides, "LC_ALL": "C.UTF-8"}

    def install(self) -> None:
        super().install()
        source = Path(__file__).with_name("bcryptprimitives.cpp")
        call(self.compiler, "-shared", source, "-o", self.prefix / f"{source.stem}.dll")

    def cmake_settings(self) -> dict[str, object]:
        return {"Python_LIBRARY": self.prefix / "libs" / "python311.lib"}


class Arm(System):
    name, conda, uv, cmake = "arm", "linux-aarch64", "aarch64-manylinux_2_28", "Linux"
    compiler = "aarch64-linux-gnu-g++"
    emulator, debian = "qemu-aarch64", "qemu-user g++-aarch64-linux-gnu"
    site, include, extension = "lib/python3.11/site-packages", "include/python3.11", ".so"

    def python(self) -> list[str]:
        return [str(self.prefix / "bin" / "emulated")]

    def environment(self) -> dict[str, str]:
        return {"QEMU_LD_PREFIX": "/usr/aarch64-linux-gnu"}

    def install(self) -> None:
        super().install()
        # Python takes this script for its executable, so its own children are emulated too.
        (script := Path(*self.python())).write_text(
            '#!/bin/sh\nexec qemu-aarch64 -0 "$0" "${0%/*}/python3.11" "$@"\n'
        )
        script.chmod(0o755)


SYSTEMS = {system.name: system for system in (Windows, Arm)}
