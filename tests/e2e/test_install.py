"""Each way to install dooq gives a program that runs the main job outside the checkout."""

import re
import shutil

import pytest

from support.containers import base_image, call, require_root
from support.driver import BUILD, EXPERIMENTS, ROOT, SHORT, Results

MAIN_JOB = ("maze-transfer", "--mode", "processes", "--trials", 2, *SHORT)


def files(folder, pattern):
    return sorted(path.relative_to(folder) for path in folder.rglob(pattern))


def build_against(prefix, source, build):
    call("cmake", "-S", source, "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    call("cmake", "--build", build)


def test_an_installed_tree_works_after_a_move(dooq, prefix):
    installed = dooq.run(*MAIN_JOB, program=prefix / "bin/dooq")
    assert installed.csv_bytes() == dooq.run(*MAIN_JOB).csv_bytes()
    link = dooq.folder / "link"
    link.symlink_to(prefix / "bin/dooq")
    assert str(prefix / "share/dooq/experiments") in dooq("list", program=link).stdout
    assert files(prefix / "share/dooq/proto", "*.proto") == files(ROOT / "proto", "*.proto")
    for file in prefix.rglob("*.cmake"):
        assert str(ROOT) not in file.read_text()


def test_the_runtime_installs_alone(tmp_path):
    call("cmake", "--install", BUILD, "--prefix", tmp_path, "--component", "runtime")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bin", "share"]


def test_the_documented_project_builds_against_the_package(dooq, prefix, tmp_path):
    page = (ROOT / "docs/install.md").read_text()
    dooq.write("CMakeLists.txt", re.search(r"```cmake\n(.*?)```", page, re.DOTALL)[1])
    shutil.copy(ROOT / "cli/main.cc", tmp_path)
    build_against(prefix, tmp_path, tmp_path / "build")
    job = (EXPERIMENTS / "maze-transfer.toml", *MAIN_JOB[1:])
    assert dooq.run(*job, program=tmp_path / "build/mine").csv_bytes() == dooq.run(*job).csv_bytes()


def test_the_source_installs_from_a_git_url(dooq, tmp_path):
    # A repository of the files as they are now, so that uncommitted work is tested too.
    origin, clone = tmp_path / "origin.git", tmp_path / "clone"
    call("git", "init", "--bare", origin)
    git = ("git", f"--git-dir={origin}", f"--work-tree={ROOT}", "-c", "commit.gpgsign=false")
    call(*git, "add", "--all")
    call(*git, "-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-m", "Test")
    call("git", "clone", origin.as_uri(), clone)
    # With the same flags, ccache has every object already.
    settings = (BUILD / "CMakeCache.txt").read_text().splitlines()
    werror = next(line for line in settings if line.startswith("DOOQ_WERROR:"))
    call(clone / "scripts/build", f"-D{werror}")
    call("cmake", "--install", clone / "build", "--prefix", tmp_path / "prefix")
    shutil.rmtree(clone)
    installed = dooq.run(*MAIN_JOB, program=tmp_path / "prefix/bin/dooq")
    assert installed.csv_bytes() == dooq.run(*MAIN_JOB).csv_bytes()


@pytest.mark.slow
def test_the_debian_packages_install_in_a_clean_container(dooq, tmp_path):
    require_root("dpkg-shlibdeps")
    image = base_image()
    call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    script = """
        apt-get update -qq
        apt-get install -y -qq --no-install-recommends /packages/dooq_*.deb
        apt-get install --simulate --no-install-recommends /packages/dooq-dev_*.deb
        useradd user
        runuser -u user -- dooq run "$@" --out /tmp/run
        cp -r /tmp/run /packages
    """
    docker = ("docker", "run", "--rm", f"--volume={tmp_path}:/packages", image)
    printed = call(*docker, "sh", "-ec", script, "sh", *MAIN_JOB)
    assert "Inst libprotobuf-dev" in printed
    assert Results(tmp_path / "run").csv_bytes() == dooq.run(*MAIN_JOB).csv_bytes()
    assert "/cmake/dooq/dooq-config.cmake" in call("dpkg", "-c", *tmp_path.glob("dooq-dev_*.deb"))
