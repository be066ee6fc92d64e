"""A trial of a whole game favours no seat."""

from legends.service.design import trying
from legends.service.design.checking import check_folder


def test_a_seat_is_played_in_another_style_with_another_seed(starter, monkeypatch):
    styles, write_orders = set(), trying.write_orders

    def noted(result, style, memory):
        styles.add((result.world.viewer, style.name))
        return write_orders(result, style, memory)

    monkeypatch.setattr(trying, "write_orders", noted)
    for seed in range(4):
        trying.Trial(trying.opened(check_folder(starter), seed), 1).thread.join()
    assert len({name for seat, name in styles if seat == 1}) > 1
