"""Builds and runs what the Dockerfile describes, without a Docker engine. docs/deploying.md says what this shows.

It needs Linux, root, debootstrap and iproute2. It builds in a temporary folder, and removes it afterwards.
"""

import argparse
import json
import re
import shlex
import shutil
import ssl
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent

# What python:*-slim adds to a minimal Debian, besides Python itself.
BASE_PACKAGES = (
    "ca-certificates,netbase,tzdata,libbz2-1.0,libdb5.3t64,libffi8,libgdbm6t64,liblzma5,libncursesw6,"
    "libreadline8t64,libsqlite3-0,libssl3t64,libuuid1,zlib1g"
)

# Run in namespaces of its own, so that the mounts end with the command.
MOUNTS = "mount -t proc proc proc && mount --rbind /dev dev"
READ_ONLY = f'mount -o bind,ro . . && cd "$PWD" && mount -t tmpfs tmpfs tmp && {MOUNTS}'

LARGE_TABLE = """
import sys, pandas, dtree_core
rows = range(100_000)
tree = dtree_core.grow(pandas.DataFrame({"x": rows, "y": [row // 25_000 for row in rows]}))
assert "numba" in sys.modules and (tree.depth, tree.rows_right) == (2, len(rows))
print(f"{len(rows):,} rows grown by the compiled search")
"""


@dataclass
class Image:
    root: Path
    mirror: str | None
    environment: dict[str, str] = field(default_factory=lambda: {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin"})
    folder: str = "/"
    user: str = "0"
    health: list[str] = field(default_factory=list)
    start: list[str] = field(default_factory=list)

    def follow(self, instruction: str, rest: str) -> None:
        match instruction:
            case "FROM":
                self.lay_base(rest)
            case "RUN":
                self.build(rest)
            case "COPY":
                *sources, destination = rest.split()
                for source in sources:
                    self.copy(PROJECT / source, destination)
            case "ENV":
                self.environment |= dict(pair.split("=", 1) for pair in shlex.split(rest))
            case "WORKDIR":
                self.folder = rest
                self.path(".").mkdir(exist_ok=True)
            case "USER":
                self.user = rest
            case "HEALTHCHECK":
                self.health = json.loads(rest.partition("CMD")[2])
            case "CMD":
                self.start = json.loads(rest)
            case "EXPOSE":
                pass
            case _:
                sys.exit(f"This script does not know {instruction}.")

    def path(self, name: str) -> Path:
        return self.root / Path(self.folder, name).relative_to("/")

    def copy(self, source: Path, destination: str) -> None:
        if source.is_dir():
            shutil.copytree(source, self.path(destination), ignore=shutil.ignore_patterns("__pycache__"))
        else:
            self.path(destination).mkdir(exist_ok=True)
            shutil.copy2(source, self.path(destination))

    def lay_base(self, name: str) -> None:
        base = re.fullmatch(r"python:(3\.\d+)[.\d]*-slim-(\w+)", name)
        if not base:
            sys.exit(f"This script cannot stand in for {name}.")
        version, suite = base.groups()
        command = ["debootstrap", "--variant=minbase", f"--include={BASE_PACKAGES}", suite, str(self.root)]
        subprocess.run([*command, self.mirror] if self.mirror else command, check=True, stdout=subprocess.DEVNULL)
        self.add_python(f"python{version}")

    def add_python(self, python: str) -> None:
        """Debian's build of the same Python, unpacked but not installed, so that it brings no library with it."""
        packages = f"{python}-minimal lib{python}-minimal lib{python}-stdlib {python}-venv python3-pip-whl libexpat1"
        self.build(f"cd /tmp && apt-get -qq update && apt-get -qq download {packages}")
        self.build("for one in /tmp/*.deb; do dpkg -x $one /; done && rm -r /tmp/*.deb /var/lib/apt/lists/*")
        # The base image's Python has Expat inside it. Debian's needs the library, so that gets a private name.
        (expat,) = self.root.glob("usr/lib/*/libexpat.so.1")
        private = shutil.copy(expat, expat.with_name("libpyxml.so.1"))
        for binary in private, self.path(f"usr/bin/{python}"):
            binary.write_bytes(binary.read_bytes().replace(b"libexpat.so.1", b"libpyxml.so.1"))
        for library in expat.parent.glob("libexpat*"):
            library.unlink()
        self.build(f"{python} -m venv /usr/local")

    def inside(self, mounts: str, command: list[str], **environment: str) -> list[str]:
        variables = [f"{name}={value}" for name, value in (self.environment | environment).items()]
        chroot = ["chroot", f"--userspec={self.user}:{self.user}", ".", "env", "-i", "-C", self.folder, *variables]
        script = f"cd {shlex.quote(str(self.root))} && {mounts} && exec {shlex.join([*chroot, *command])}"
        return ["unshare", "--mount", "sh", "-c", script]

    def build(self, script: str) -> None:
        """A RUN line. It trusts the certificates that this computer trusts."""
        trusted = self.root / "tmp/trusted.pem"
        trusted.write_text("".join(map(ssl.DER_cert_to_PEM_cert, ssl.create_default_context().get_ca_certs(True))))
        subprocess.run(self.inside(MOUNTS, ["sh", "-c", script], PIP_CERT="/tmp/trusted.pem"), check=True)

    def try_out(self) -> None:
        """As `docker run --read-only --tmpfs /tmp --network none` would run it."""
        start = [word.replace("0.0.0.0", "127.0.0.1") for word in self.start]
        script = f"""
            {shlex.join(start)} &
            trap "kill $!" EXIT
            for second in $(seq 60); do sleep 1; {shlex.join(self.health)} 2>/dev/null && break; done
            {shlex.join(self.health)}
            echo healthy, as user $(id -u)
            python deploy/try_exports.py
            python -c {shlex.quote(LARGE_TABLE)}
        """
        command = self.inside(f"ip link set lo up && {READ_ONLY}", ["sh", "-ec", script], HOME="/home/tutor")
        subprocess.run(["unshare", "--net", *command], check=True)


def instructions(dockerfile: Path) -> list[list[str]]:
    lines = [line for line in dockerfile.read_text().splitlines() if line.strip() and not line.startswith("#")]
    return [line.split(maxsplit=1) for line in "\n".join(lines).replace("\\\n", "").splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dockerfile", type=Path, default=PROJECT / "Dockerfile")
    parser.add_argument("--mirror", help="a Debian mirror (default: debootstrap's own)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        image = Image(Path(folder, "root"), options.mirror)
        try:
            for instruction, rest in instructions(options.dockerfile):
                print(f"==> {instruction} {rest}", flush=True)
                image.follow(instruction, rest)
            print("==> Running it", flush=True)
            image.try_out()
        except subprocess.CalledProcessError:
            sys.exit("The last step failed.")
    print("The image builds and runs.")


if __name__ == "__main__":
    main()
