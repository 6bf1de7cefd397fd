"""The wheel's command behaves as the native one."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

import queenside

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals or a shell")


@pytest.mark.skipif("QUEENSIDE_NATIVE" not in os.environ, reason="QUEENSIDE_NATIVE names the native command")
@pytest.mark.parametrize(
    "arguments",
    [
        "8",
        "1..9 -f json",
        "list 5 -f csv",
        "heatmap 6 -f svg",
        "check -",
        "33",
        "lsit 4",
        "--help",
        "--version",
        "",
    ],
)
def test_output_and_exit_code_are_those_of_the_native_command(command: str, arguments: str) -> None:
    ours, native = (
        subprocess.run([program, *arguments.split()], input=b"0 1 2 3", capture_output=True)
        for program in [command, os.environ["QUEENSIDE_NATIVE"]]
    )
    assert (ours.returncode, ours.stdout, ours.stderr) == (native.returncode, native.stdout, native.stderr)


def test_the_module_runs_as_the_command_of_the_same_version() -> None:
    printed = subprocess.check_output([sys.executable, "-m", "queenside", "--version"], text=True)
    assert printed == f"queenside {queenside.__version__}\n"


def test_a_closed_pipe_ends_a_list_quietly(command: str) -> None:
    with subprocess.Popen([command, "list", "24"], stdout=PIPE, stderr=PIPE) as child:
        assert child.stdout.readline().startswith(b"0 2 4 1 3")
        child.stdout.close()
        assert (child.wait(timeout=60), child.stderr.read()) == (0, b"")


@posix
@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_gives_the_shells_exit_code_and_no_traceback(command: str, number: int, code: int) -> None:
    def heed_interrupts() -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        [command, "28", "--progress", "always"], stderr=PIPE, preexec_fn=heed_interrupts
    ) as child:
        child.stderr.readline()
        child.send_signal(number)
        assert child.wait(timeout=60) == code
        assert b"Traceback" not in child.stderr.read()


@posix
def test_a_closed_stream_and_an_odd_file_name_do_no_harm(command: str, tmp_path: Path) -> None:
    file = tmp_path / os.fsdecode(b"q\xff.qs" if sys.platform == "linux" else b"q.qs")
    line = shlex.join([command, "12", "--progress", "always", "--checkpoint", str(file)])
    subprocess.run(f"{line} >&- 2>&-", shell=True, check=True)
    assert subprocess.check_output([command, "merge", file]) == b"14200\n"
