#!/usr/bin/env python3
"""Rewrites the tables under data/ whose facts come from elsewhere.

html_entities.tsv is the HTML standard's list, as Python's library has it. namespaces.tsv holds the
names that MediaWiki gives its namespaces in each language, and wiktionary_names.tsv the site names of
Wiktionary's editions. Those two need the packages mediawiki and php-cli.
"""

import html.entities
import json
import subprocess
from pathlib import Path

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
        "wiktionary_names.tsv",
        "The site names of Wiktionary's editions, from Wikimedia's site matrix.",
        wiktionary_name_rows(),
    )


if __name__ == "__main__":
    main()
