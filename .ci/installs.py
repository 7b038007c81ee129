"""Install Nightledger from a wheel and from a git URL, away from the checkout, and use each.

Run it with the Python of `.venv`, whose copies of the run lock's packages it borrows.
"""

import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import venv
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
NOT_SHIPPED = ("tests", "benchmarks")
APPS = sorted({each.parent.name for each in ROOT.glob("*/__init__.py")} - {*NOT_SHIPPED})
# Where the wheel puts each folder of the checkout.
PLACES = dict.fromkeys(APPS, "") | {"templates": "chronicle", "static": "chronicle"}
# These could lead an install back to the checkout, or to somebody's real data.
DROPPED = ("PYTHON", "NIGHTLEDGER_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_", "GIT_")
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(DROPPED)}
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def run(*command, cwd, **variables):
    done = subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT | variables, capture_output=True, text=True, timeout=600
    )
    require(done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def require(condition, complaint):
    if not condition:
        sys.exit(complaint)


def commit_a_copy(repository):
    """The working tree as one commit, so that the state of its own HEAD does not matter."""
    run("git", "init", "--quiet", "--bare", repository, cwd=ROOT)
    git = ("git", f"--git-dir={repository}", f"--work-tree={ROOT}")
    author = ("-c", "user.name=CI", "-c", "user.email=ci@example.org", "-c", "commit.gpgsign=false")
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, *author, "commit", "--quiet", "--no-verify", "--message=Copy", cwd=ROOT)
    return run(*git, "ls-files", "-z", "--", *PLACES, cwd=ROOT).split("\0")[:-1]


def borrow_dependencies(packages):
    """Only the run lock's, so that importing a development tool fails here as it would for her."""
    for name in re.findall(r"^([\w.-]+)==", (ROOT / "requirements/run.txt").read_text(), re.M):
        try:
            found = distribution(name)
        except PackageNotFoundError:
            # For another platform. `pip check` says if it was needed after all.
            continue
        for top in {file.parts[0] for file in found.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(found.locate_file(top))


def install(source, home, files):
    venv.create(home, symlinks=True)
    python = home / "bin/python"
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    run(*PIP, "--python", python, "install", "--no-deps", "--no-compile", source, cwd=home)
    borrow_dependencies(packages)
    run(*PIP[:3], "--python", python, "check", cwd=home)

    lost = [file for file in files if not (packages / PLACES[file.split("/")[0]] / file).is_file()]
    require(not lost, f"The install lacks {lost}")
    find = f"import importlib.util as u; [print(u.find_spec(app).origin) for app in {APPS}]"
    origins = run(python, "-c", find, cwd=home).splitlines()
    require(origins == [f"{packages}/{app}/__init__.py" for app in APPS], f"It uses {origins}")


def use(home):
    nightledger, data = home / "bin/nightledger", {"NIGHTLEDGER_DATA": str(home / "data")}
    run(nightledger, "demo", "--characters", "1", "--nights", "0", cwd=home, **data)
    turned = run(nightledger, "turn_night", "penance", cwd=home, **data)
    require(turned.startswith("Settled 1 March 1994"), turned)
    audited = run(nightledger, "audit", cwd=home, **data)
    require(audited.count("agree") == 3, audited)

    serve = [nightledger, "serve", "--demo", "--port", "0"]
    with subprocess.Popen(
        serve, cwd=home, env=ENVIRONMENT | data, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://[\d.:]+", said := server.stdout.readline())
            require(address, f"serve said {said!r}")
            require(b"storyteller" in fetch(f"{address[0]}/accounts/login/"), "No demo sign-in")
            style = "static/css/base.css"
            require(fetch(f"{address[0]}/{style}") == (ROOT / style).read_bytes(), f"Bad {style}")
        finally:
            server.kill()


def fetch(url):
    with build_opener(ProxyHandler({})).open(url, timeout=120) as reply:
        return reply.read()


def main():
    with tempfile.TemporaryDirectory(prefix="nightledger-installs-") as folder:
        scratch = Path(folder).resolve()
        files = commit_a_copy(scratch / "copy.git")
        run(*PIP, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT, cwd=scratch)
        [wheel] = scratch.glob("*.whl")
        for name, source in ("wheel", wheel), ("git", f"git+{(scratch / 'copy.git').as_uri()}"):
            install(source, scratch / name, files)
            use(scratch / name)
            print(f"From {name}: {len(files)} files, the demo, a night, the audit and a page.")


if __name__ == "__main__":
    main()
