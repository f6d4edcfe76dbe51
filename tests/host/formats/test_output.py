import os
import stat

import pytest

from nanodoku_host.errors import InputError
from nanodoku_host.formats.output import drafted


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    return path


def test_a_file_is_replaced_at_the_end_through_its_link_and_keeps_its_mode(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    with drafted(str(link)) as stream:
        print("new", file=stream, flush=True)
        assert old.read_text() == "old"
    assert old.read_text() == "new\n"
    assert link.is_symlink() and stat.S_IMODE(old.stat().st_mode) == 0o640
    assert {*old.parent.iterdir()} == {old, link}


def test_a_new_file_has_the_usual_mode(old):
    with drafted(str(old.with_name("new")), binary=True) as stream:
        stream.write(b"\0")
    assert old.with_name("new").stat().st_mode == old.stat().st_mode


def test_a_failure_keeps_both_the_old_file_and_the_finished_work(old, capsys):
    with pytest.raises(KeyboardInterrupt), drafted(str(old)) as stream:
        stream.write("new")
        raise KeyboardInterrupt
    (kept,) = {*old.parent.iterdir()} - {old}
    assert (old.read_text(), kept.read_text()) == ("old", "new")
    assert str(kept) in capsys.readouterr().err


def test_a_failure_before_any_work_leaves_nothing(old):
    with pytest.raises(InputError), drafted(str(old)):
        raise InputError
    assert [*old.parent.iterdir()] == [old]


@pytest.mark.parametrize("place", ["", "missing/out.txt", "missing/", "out.txt/more"])
def test_an_unwritable_place_fails_before_the_work(old, place):
    with pytest.raises(InputError, match="cannot write"), drafted(f"{old.parent}/{place}"):
        pytest.fail("the block ran")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("size", [1, 100_000])
def test_a_full_disk_is_a_message(size):
    with pytest.raises(InputError, match="cannot write"), drafted("/dev/full") as stream:
        stream.write("1" * size)


def test_standard_output_is_written_not_replaced(capfd):
    print("before")
    with drafted("/dev/stdout") as stream:
        stream.write("new\n")
    assert capfd.readouterr().out == "before\nnew\n"
