#!/usr/bin/env python3
"""Rewrites the tables under data/ whose facts come from elsewhere.

html_entities.tsv is the HTML standard's list, as Python's library has it. namespaces.tsv holds the
names that MediaWiki gives its namespaces in each language, and wiktionary_names.tsv the site names of
Wiktionary's editions. wiki_languages.tsv has each language's names for magic words, months and days, its
separators, date formats and short interface messages. Those three need the packages mediawiki and php-cli.

With the path of a checkout of Wikimedia's operations/mediawiki-config, it also writes wikimedia_wikis.tsv and
wikimedia_interwikis.tsv.
"""

import html.entities
import json
import subprocess
import sys
from pathlib import Path

import wikimedia_tables

DATA = Path(__file__).resolve().parent.parent / "data"
SITE_MATRIX = Path("/usr/share/mediawiki/vendor/wikimedia/parsoid/tools/data/wmf.sitematrix.json")
PRINT_NAMESPACES = r"""
define('MEDIAWIKI', true);
preg_match_all("/define\( '(NS_\w+)', (-?\d+) \)/",
               file_get_contents('/usr/share/mediawiki/includes/Defines.php'), $found, PREG_SET_ORDER);
foreach ($found as $constant) define($constant[1], (int)$constant[2]);
function names($file) {
  $fallback = ''; $namespaceNames = $namespaceAliases = $namespaceGenderAliases = [];
  require $file;
  $names = array_flip($namespaceNames) + $namespaceAliases;
  foreach ($namespaceGenderAliases as $id => $forms) foreach ($forms as $form) $names[$form] = $id;
  return ['fallback' => $fallback ?: '', 'names' => (object)$names];
}
$all = [];
foreach (glob('/usr/share/mediawiki/languages/messages/Messages*.php') as $file) {
  $all[strtolower(strtr(substr(basename($file, '.php'), 8), '_', '-'))] = names($file);
}
echo json_encode($all);
"""
PRINT_LANGUAGES = r"""
define('MEDIAWIKI', true);
$home = '/usr/share/mediawiki';
$defines = file_get_contents("$home/includes/Defines.php");
preg_match_all("/define\( '(NS_\w+)', (-?\d+) \)/", $defines, $found, PREG_SET_ORDER);
foreach ($found as $constant) define($constant[1], (int)$constant[2]);
function facts($file) {
  $magicWords = $separatorTransformTable = $digitTransformTable = []; $rtl = false; $minimumGroupingDigits = 0;
  $dateFormats = []; $defaultDateFormat = '';
  if (is_file($file)) require $file;
  return ['words' => $magicWords, 'separators' => (object)$separatorTransformTable, 'rtl' => $rtl,
          'digits' => (object)$digitTransformTable, 'grouping' => $minimumGroupingDigits,
          'dates' => (object)$dateFormats, 'date_style' => $defaultDateFormat];
}
require "$home/includes/languages/data/Names.php";
require "$home/extensions/ParserFunctions/ParserFunctions.i18n.magic.php";
$functions = $magicWords;
require "$home/extensions/Scribunto/Scribunto.magic.php";
$all = [];
foreach (MediaWiki\Languages\Data\Names::$names as $code => $name) {
  $all[$code] = ['name' => $name]
    + facts("$home/languages/messages/Messages" . ucfirst(strtr($code, '-', '_')) . '.php');
  $all[$code]['words'] = (object)($all[$code]['words'] + ($functions[$code] ?? []) + ($magicWords[$code] ?? []));
}
echo json_encode($all);
"""
MESSAGES = Path("/usr/share/mediawiki/languages/i18n")
MONTHS = "january february march april may_long june july august september october november december".split()
DAYS = "sunday monday tuesday wednesday thursday friday saturday".split()
CALENDAR = {
    "months": MONTHS,
    "months-genitive": [month.removesuffix("_long") + "-gen" for month in MONTHS],
    "months-short": [month[:3] for month in MONTHS],
    "days": DAYS,
    "days-short": [day[:3] for day in DAYS],
}
# The short interface messages that templates and modules ask for.
MESSAGE_KEYS = """and comma-separator word-separator colon-separator semicolon-separator pipe-separator ellipsis
parentheses brackets quotation-marks percent mainpage toc edit editsection talk view history_short help search
categories redirectto duration-millennia duration-centuries duration-decades duration-years duration-weeks
duration-days duration-hours duration-minutes duration-seconds""".split()
# Functions that are called with a # before their name.
HASHED = set(
    """expr if ifeq ifexpr iferror switch default ifexist time timel rel2abs titleparts len pos rpos sub count replace
    explode urldecode invoke tag language special speciale formatdate""".split()
)


def write_table(name: str, comment: str, rows: list[list[str]]) -> None:
    lines = [f"# {line}" for line in [*comment.splitlines(), "Written by scripts/update_tables.py."]]
    (DATA / name).write_text("\n".join(lines + ["\t".join(row) for row in rows]) + "\n", encoding="utf-8")


def entity_rows() -> list[list[str]]:
    entities = sorted(html.entities.html5.items())
    return [[name, *(str(ord(character)) for character in text)] for name, text in entities]


def namespace_rows() -> list[list[str]]:
    printed = subprocess.run(["php", "-r", PRINT_NAMESPACES], check=True, capture_output=True).stdout
    return [
        [
            code,
            language["fallback"].replace(" ", ""),
            *(f"{number}={name.replace('_', ' ')}" for name, number in language["names"].items() if name),
        ]
        for code, language in sorted(json.loads(printed).items())
    ]


def magic_word_cells(words: dict[str, list[str]], english: dict[str, list[str]]) -> list[str]:
    cells = []
    for key, (_, *names) in words.items():
        if key not in english:
            continue
        mark = "#" if key in HASHED else ""
        spellings = [mark + name.lstrip("#").rstrip(":：") if mark else name.rstrip(":：") for name in names]
        own = [name for name in dict.fromkeys(spellings) if words is english or name not in english[key]]
        if own:
            cells.append(f"{'=' if english[key][0] else '~'}{key}={'|'.join(own)}")
    return cells


def language_rows() -> list[list[str]]:
    languages = json.loads(subprocess.run(["php", "-r", PRINT_LANGUAGES], check=True, capture_output=True).stdout)
    rows = []
    for code, facts in sorted(languages.items()):
        file = MESSAGES / f"{code}.json"
        messages = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}
        values = {key: "|".join(messages.get(name, "") for name in names) for key, names in CALENDAR.items()}
        values |= {f"message-{key}": html.unescape(messages.get(key, "")) for key in MESSAGE_KEYS}
        style = facts["date_style"].partition(" or ")[0] or "dmy"
        values |= {
            f"format-{key}": facts["dates"].get(f"{style} {key}", "") for key in ("date", "time", "both", "pretty")
        }
        values |= {
            "name": facts["name"],
            "rtl": "yes" if facts["rtl"] else "",
            "group": facts["separators"].get(",", ""),
            "decimal": facts["separators"].get(".", ""),
            "grouping": str(facts["grouping"] or ""),
            "digits": "|".join(facts["digits"].get(str(digit), "") for digit in range(10)),
        }
        cells = [f"{key}={value}" for key, value in values.items() if value.strip("|")]
        rows.append([code, *cells, *magic_word_cells(facts["words"], languages["en"]["words"])])
    return rows


def wiktionary_name_rows() -> list[list[str]]:
    matrix = json.loads(SITE_MATRIX.read_text(encoding="utf-8"))["sitematrix"]
    sites = [site for key, language in matrix.items() if key.isdigit() for site in language["site"]]
    return [[name] for name in sorted({site["sitename"] for site in sites if site["code"] == "wiktionary"})]


def main() -> None:
    write_table("html_entities.tsv", "HTML's named characters: the name, then its code points.", entity_rows())
    write_table(
        "namespaces.tsv",
        "MediaWiki's namespace names: a language, the languages whose names hold there too, then NUMBER=NAME.\n"
        "$1 stands for the wiki's own name.",
        namespace_rows(),
    )
    write_table(
        "wiki_languages.tsv",
        "What wikitext needs of each of MediaWiki's languages: its code, then KEY=VALUE, with | between a list's "
        "items.\n"
        "A key that starts with = is a magic word whose case matters, and one with ~ a magic word in any case.",
        language_rows(),
    )
    write_table(
        "wiktionary_names.tsv",
        "The site names of Wiktionary's editions, from Wikimedia's site matrix.",
        wiktionary_name_rows(),
    )
    if len(sys.argv) > 1:
        write_table("wikimedia_wikis.tsv", wikimedia_tables.WIKIS, wikimedia_tables.wiki_rows(Path(sys.argv[1])))
        interwikis = wikimedia_tables.interwiki_rows(Path(sys.argv[1]))
        write_table("wikimedia_interwikis.tsv", wikimedia_tables.INTERWIKIS, interwikis)


if __name__ == "__main__":
    main()
