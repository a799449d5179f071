"""What every tool promises about its outputs, tried with edasm and stm2png."""

import fcntl
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from harness import SAMPLE, TOOLS, WINDOWS, needs_devices, needs_links, run

EMPTY_PROGRAM_SIZE = 8725
OLD = b"the old output"


@pytest.fixture(autouse=True)
def source(in_scratch_folder):
    Path("game.asm").write_text("")


def names():
    return sorted(os.listdir())


def test_an_unchanged_output_keeps_its_time_stamp():
    run("edasm", "game.asm", "-o", "out")
    os.utime("out", (0, 0))
    run("edasm", "game.asm", "-o", "out")
    assert os.stat("out").st_mtime == 0
    run("edasm", "game.asm", "-o", "out", "--always-write")
    assert os.stat("out").st_mtime > 0
    assert names() == ["game.asm", "out"]


def test_a_run_with_an_error_leaves_no_file_or_folder():
    scene = SAMPLE / "data/scenes/cave.scn.f"
    run("stm2png", scene, "missing.tmx", "--out-dir", "new/folder", "--depfile", "d", status=1)
    assert names() == ["game.asm"]


@pytest.mark.parametrize(
    "command",
    [
        ["edasm", "game.asm", "-o", "new/deep/out"],
        ["edasm", "game.asm", "-o", "out", "--depfile", "new/deep/out.d"],
        ["prefabdump", SAMPLE, "-o", "new/deep/a.yaml"],
        ["scenec", SAMPLE, "--scene", "cave", "-o", "new/deep/a.json"],
        ["scenec", SAMPLE, "--scene", "cave", "-o", "new/deep/a.iol"],
        ["scenec", SAMPLE / "maps/island.tmx", "-o", "new/deep/a.tmj"],
        ["stm2png", SAMPLE / "maps/island.tmx", "-o", "new/deep/a.png"],
    ],
    ids=lambda command: f"{command[0]} {command[-1]}",
)
def test_an_output_gets_its_folders(command):
    run(*command)
    assert Path(command[-1]).stat().st_size > 0


def test_an_input_is_safe_behind_a_new_folder():
    Path("notes.txt").write_text("; text\n")
    assert "output-clash" in run("edasm", "notes.txt", "-o", "new/../notes.txt", status=1).stderr
    assert Path("notes.txt").read_text() == "; text\n"
    assert names() == ["game.asm", "notes.txt"]


@needs_links
def test_a_link_stays_a_link_and_a_file_keeps_its_mode():
    Path("real").write_bytes(OLD)
    os.chmod("real", 0o640)
    os.symlink("real", "link")
    os.symlink("new", "dangling")
    for link, target in [("link", "real"), ("dangling", "new")]:
        run("edasm", "game.asm", "-o", link)
        assert os.readlink(link) == target
        assert os.path.getsize(target) == EMPTY_PROGRAM_SIZE
    assert os.stat("real").st_mode & 0o777 == 0o640


def test_an_input_is_safe_under_another_name():
    Path("notes.txt").write_text("; text\n")
    os.symlink("notes.txt", "link")
    assert "output-clash" in run("edasm", "notes.txt", "-o", "link", status=1).stderr
    assert Path("notes.txt").read_text() == "; text\n"


@pytest.mark.parametrize("option", ["-o", "--listing", "--depfile"])
@needs_links
def test_a_source_is_safe_behind_a_link(option):
    Path("other.asm").write_bytes(OLD)
    os.symlink("other.asm", "link")
    outputs = [option, "link"] + ([] if option == "-o" else ["-o", "out"])
    assert "[overwrite]" in run("edasm", "game.asm", *outputs, status=1).stderr
    assert Path("other.asm").read_bytes() == OLD


@needs_devices
def test_a_pipe_and_a_device_get_the_bytes():
    os.mkfifo("pipe")
    with subprocess.Popen(["cat", "pipe"], stdout=subprocess.PIPE) as reader:
        run("edasm", "game.asm", "-o", "pipe")
        assert len(reader.stdout.read()) == EMPTY_PROGRAM_SIZE
    assert len(run("edasm", "-", "-o", "/dev/stdout").output) == EMPTY_PROGRAM_SIZE
    run("edasm", "game.asm", "-o", "/dev/null")
    assert Path("/dev/null").is_char_device()


@needs_devices
def test_a_full_disk_keeps_the_old_output():
    assert "no space left" in run("edasm", "game.asm", "-o", "/dev/full", status=3).stderr

    def allow_little():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    Path("out").write_bytes(OLD)
    result = run("edasm", "game.asm", "-o", "out", status=3, preexec_fn=allow_little)
    assert "cannot write 'out'" in result.stderr
    assert Path("out").read_bytes() == OLD
    assert names() == ["game.asm", "out"]


@pytest.mark.skipif(WINDOWS, reason="Wine's server opens files, with its own rights")
def test_a_read_only_folder_keeps_the_old_output():
    os.mkdir("locked")
    Path("locked/out").write_bytes(OLD)
    os.chmod("locked", 0o555)
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*unprivileged, TOOLS / "edasm", "game.asm", "-o", "locked/out"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "permission denied" in done.stderr) == (3, True)
    assert Path("locked/out").read_bytes() == OLD


def test_a_closed_pipe_is_status_3():
    reading, writing = os.pipe()
    os.close(reading)
    command = [TOOLS / "edasm", "game.asm", "-o", "-"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True)
    os.close(writing)
    assert (done.returncode, "broken pipe" in done.stderr) == (3, True)


def stop_in_mid_write(how):
    """The listing goes to a pipe that is full, so the run waits with its output staged."""
    Path("out").write_bytes(OLD)
    reading, writing = os.pipe()
    os.write(writing, bytes(fcntl.fcntl(writing, fcntl.F_GETPIPE_SZ)))
    command = [TOOLS / "edasm", "-e", SAMPLE / "lantern.asm", "-o", "out", "--listing", "-"]
    with subprocess.Popen(command, stdout=writing) as tool:
        while tool.poll() is None and not list(Path().glob(".out.*")):
            time.sleep(0.005)
        tool.send_signal(how)
    os.close(reading)
    os.close(writing)
    assert Path("out").read_bytes() == OLD
    return tool.returncode


def test_an_interrupt_leaves_the_old_output_and_nothing_else():
    if WINDOWS:
        # Wine turns the signal into Ctrl+C, and passes on one byte of STATUS_CONTROL_C_EXIT.
        assert stop_in_mid_write(signal.SIGINT) == 0xC000013A & 0xFF
    else:
        assert stop_in_mid_write(signal.SIGTERM) == -signal.SIGTERM
    assert names() == ["game.asm", "out"]


def test_a_kill_leaves_the_old_output_and_does_not_block_the_next_run():
    assert stop_in_mid_write(signal.SIGKILL) == -signal.SIGKILL
    run("edasm", "game.asm", "-o", "out")
    assert os.path.getsize("out") == EMPTY_PROGRAM_SIZE


def test_runs_that_share_an_output_leave_one_whole_result():
    scenes = sorted(SAMPLE.glob("data/scenes/*.scn.f"))
    whole = [run("stm2png", scene, "-o", "-").output for scene in scenes]
    tools = [subprocess.Popen([TOOLS / "stm2png", scene, "-o", "out.png"]) for scene in scenes * 4]
    assert [tool.wait() for tool in tools] == [0] * len(tools)
    assert Path("out.png").read_bytes() in whole
    assert names() == ["game.asm", "out.png"]
