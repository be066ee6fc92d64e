import tempfile
import tracemalloc

from legends.pdf.tray import Papers, Tray


def papers(player):
    return Papers(player, bytes([player]) * 100_000, b"<xml/>" * player, b"END")


def test_a_long_queue_takes_little_memory_and_comes_back_whole_and_in_order():
    with Tray() as tray:
        tracemalloc.start()
        for player in range(100):
            tray.put(papers(player))
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        assert held < 4_000_000
        for player in range(200):
            assert tray.take() == papers(player)
            if player < 100:
                tray.put(papers(player + 100))
        assert len(tray) == 0


def test_with_no_temporary_folder_nothing_is_lost(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    with Tray() as tray:
        for player in range(40):
            tray.put(papers(player))
        assert [tray.take() for _ in range(40)] == [papers(player) for player in range(40)]
