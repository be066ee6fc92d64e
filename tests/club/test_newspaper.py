from msgspec.structs import replace

from legends.engine.facts.battles import TownTaken
from legends.engine.facts.fact import Named, Who
from legends.pdf.kit.markdown import draw_markdown
from legends.pdf.kit.sheet import Sheet
from legends.service.admin.backups import restore
from legends.service.club.press import make_up
from legends.world.rules.rule_set import NewsRules
from tests.club.reading import gm, pdf_words, printed, said, to
from tests.docs import write_rulebook
from tests.mail.office import ADDRESSES, files, orders_mail


def test_it_has_the_column_articles_and_rumours_and_is_the_same_for_all(office):
    office.take(orders_mail(1, "PRESS Gulls (triumph) \\", "We are <great>.", "END PRESS"))
    office.take(orders_mail(2, "RUMOR", "Thorne is bankrupt.", "END RUMOR"))
    office.take(orders_mail(3, "PRESS Libel", "Unprintable.", "END PRESS"))
    assert "Rumour from Fenwick (player 2)" in gm(office, "club read")
    gm(office, "club withhold", 3)
    assert "kept this out" in said(to(office.sent(), ADDRESSES[3])[-1])
    office.run(note="Welcome to the season.")
    (paper,) = {files(each)["newspaper.pdf"] for each in office.sent()}
    words = pdf_words(paper)
    for told in "AVALON HERALD", "Welcome to the season.", "Thorne is bankrupt.":
        assert told in words
    assert "Gulls (triumph) \\ By Saltmarch (player 1) We are <great>." in words
    assert "Fenwick" not in words
    assert "Unprintable" not in words
    assert "is printed" in gm(office, "club withhold", 1, status=2)
    office.run()
    assert "bankrupt" not in printed(office, "newspaper.pdf")


def test_report_and_restore_give_the_same_pages(office, tmp_path):
    office.take(
        orders_mail(1, "PRESS Hear ye", "Words.", "END PRESS", "MESSAGE 2", "Psst", "END MESSAGE")
    )
    office.run()
    office.take(orders_mail(1, "RUMOUR", "Too late for this one.", "END RUMOUR"))

    def pages(folder):
        return {file.name: file.read_bytes() for file in folder.glob("reports/turn-0001/*.pdf")}

    before = pages(office.folder)
    (office.folder / "reports/turn-0001/newspaper.pdf").unlink()
    gm(office, "report")
    gm(office, "backup", tmp_path / "backup.zip")
    restore(tmp_path / "backup.zip", tmp_path / "again")
    assert pages(office.folder) == pages(tmp_path / "again") == before


def test_only_the_facts_that_the_rules_make_public_are_news(office):
    record = office.do(lambda game: game.record())
    record.events.facts = [TownTaken(Named(7, "Ashby"), (3, 1), Who(2, "Fen"), Who(1, "Salt"))]

    def news(rule):
        return make_up(replace(record, rules=replace(record.rules, news=rule)), []).news

    assert record.rules.news is None
    assert news(None) == news(NewsRules(["lairs"])) == []
    assert [each.text for each in news(NewsRules(["towns"]))] == ["Salt has taken Ashby from Fen."]


def test_long_articles_run_over_pages_and_lose_no_word(office):
    words = [f"w{number}" for number in range(4_500)]
    for index in range(9):
        text = " ".join(words[index * 500 :][:500])
        assert "as they were" in office.take(orders_mail(index % 3 + 1, "PRESS", text, "END PRESS"))
    office.sent()
    assert "3 articles and rumours" in said(
        *office.answers(orders_mail(1, "PRESS", "More", "END PRESS"))
    )
    office.run()
    paper = printed(office, "newspaper.pdf")
    assert "page 2 of" in paper
    assert [word for word in paper.split() if word[0] == "w" and word[1:].isdigit()] == words


def test_the_players_page_is_the_rulebooks_chapter_and_fits_one_sheet():
    page = write_rulebook.club_page()
    assert write_rulebook.CLUB_PAGE.read_text("utf-8") == page
    sheet = Sheet(["The club"], "Letter")
    draw_markdown(sheet, page.partition("\n")[2])
    assert "page 1 of 1" in pdf_words(sheet.finish())
