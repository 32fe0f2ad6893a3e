"""What `build` checks before it publishes, and the review of a stopped build."""

import json

import pytest

OUTPUTS = """
[[output]]
file = "clean.txt"
no-offensive = true

[[output]]
file = "pages.jsonl"
kind = "pages"
"""
VULGAR = '(<span class="ib-content">vulgar</span>) '


def meaning(text):
    return f"<h2>English</h2><h3>Noun</h3><ol><li>{text}</li></ol>"


class Nights:
    """A wiki of 200 words, of which ten are vulgar, and its first build."""

    def __init__(self, program, site):
        self.program, self.site = program, site
        self.builds = program.folder / "builds"
        site.add_star(199)
        for number in range(10):
            site.add(f"p{number}", content=meaning(VULGAR + "A curse."))
        settings = f'urls = ["{site.start}"]\nmin-interval = 0\nmax-interval = 0.05\nmax-attempts = 1\n'
        (program.folder / "w.toml").write_text(settings + OUTPUTS)
        self.build()

    def build(self, *args, code=0):
        return self.program.run("build", "--config", "w.toml", *args, code=code).stderr

    def stopped_by(self, *args):
        """The failed checks of a build that must leave the last one in place."""
        good = (self.builds / "latest").resolve()
        self.said = self.build(*args, code=5)
        assert (self.builds / "latest").resolve() == good
        manifest = json.loads((self.builds / "stopped/manifest.json").read_text())
        names = {check["check"] for check in manifest["checks"] if not check["passed"]}
        assert all(f"the check '{name}' failed" in self.said for name in names)
        return names

    def words(self):
        return (self.builds / "latest/clean.txt").read_text().split()


@pytest.fixture
def nights(wikicrawl, site):
    return Nights(wikicrawl, site)


def test_an_ordinary_night_is_published_with_the_page_of_each_change(nights, site):
    site.delete("p20")
    site.add("p0")
    site.add("p21", ["fresh"])
    site.add("fresh")
    nights.build()
    changes = [json.loads(line) for line in (nights.builds / "latest/clean.txt.changes.jsonl").open()]
    assert sorted((row["word"], row["change"], row["url"]) for row in changes) == [
        (word, change, f"{site.origin}/wiki/{word}")
        for word, change in [("fresh", "added"), ("p0", "added"), ("p20", "removed")]
    ]
    assert all(row["revision"] == 1 for row in changes if row["change"] == "added")


def test_a_slow_decline_is_stopped_against_the_oldest_build(nights, site):
    for number in range(20, 37):
        site.delete(f"p{number}")
    nights.build()
    for number in range(37, 52):
        site.delete(f"p{number}")
    assert "rows" in nights.stopped_by()
    assert "since the oldest kept build" in nights.said


def test_pages_that_lost_their_text_are_stopped(nights, site):
    for number in range(10, 199):
        site.add(f"p{number}", content=meaning("x"))
    assert nights.stopped_by() == {"bytes"}
    assert "likely cause" in nights.said


def test_a_flood_of_pages_is_stopped_and_can_be_accepted(nights, site):
    flood = [f"spam{number}" for number in range(100)]
    for title in flood:
        site.add(title)
    site.add("p20", flood)
    assert nights.stopped_by() == {"growth"}
    site.visits.clear()
    nights.build("--accept")
    assert "spam7" in nights.words() and not site.visits and not (nights.builds / "stopped").exists()
    nights.build()
    assert "no stopped build" in nights.build("--accept", code=1)


def test_words_that_lost_their_labels_are_stopped_every_night_until_they_are_back(nights, site):
    for number in range(10):
        site.add(f"p{number}", content=meaning("A curse."))
    assert nights.stopped_by() == nights.stopped_by() == {"filters"}
    assert '"p0"' in nights.said and "p0" not in nights.words()
    for number in range(10):
        site.add(f"p{number}", content=meaning(VULGAR + "An oath."))
    nights.build()
    assert not (nights.builds / "stopped").exists()


def test_a_limit_is_raised_for_one_night_only(nights, site):
    for number in range(10):
        site.add(f"p{number}", content=meaning("No longer a curse."))
    nights.build("--max-unfiltered-percent", 100)
    nights.build()
    assert "p0" in nights.words()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_required_and_forbidden_words(nights, encoding):
    (nights.program.folder / "some").write_bytes("p30\r\np1 \r\n".encode(encoding))
    assert nights.stopped_by("--require-words", "some") == {"require-words"}
    assert 'clean.txt lacks "p1"' in nights.said
    assert nights.stopped_by("--forbid-words", "some") == {"forbid-words"}
    assert 'clean.txt has "p30"' in nights.said
