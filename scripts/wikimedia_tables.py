"""Reads the settings of Wikimedia's wikis from its public configuration, for update_tables.py."""

import json
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

WIKIS = """The settings of Wikimedia's wikis: a host, its database, then KEY=VALUE.
name, alias: NUMBER=NAME. page, index: ProofreadPage's namespaces.
own: the interwiki prefixes that lead to the wiki itself.
subpages, no-subpages, capitals, content: the namespaces that differ from the usual rule.
A host with * stands for a project's other wikis."""
INTERWIKIS = """The interwiki prefixes of Wikimedia's wikis: a kind, the prefix, then where it leads.
local, other: a URL. language: a subdomain of the same project. project: a domain, in the same language."""

PROJECTS = "wikipedia wiktionary wikibooks wikinews wikiquote wikisource wikiversity wikivoyage".split()
PRINT_SETTINGS = r"""
define('MEDIAWIKI', true);
$home = '/usr/share/mediawiki/includes';
preg_match_all("/define\( '(NS_\w+)', (-?\d+) \)/", file_get_contents("$home/Defines.php"), $found, PREG_SET_ORDER);
foreach ($found as $constant) define($constant[1], (int)$constant[2]);
require "$home/AutoLoader.php";
require "$home/GlobalFunctions.php";
$config = new SiteConfiguration();
// The file also names classes and constants of extensions, so only the wanted settings are read.
preg_match_all("/^'(wgCanonicalServer|wgCapitalLinkOverrides|wgLocalInterwikis|wgProofreadPageNamespaceIds)'.*?^\],/ms",
               file_get_contents("$argv[1]/wmf-config/InitialiseSettings.php"), $found);
$config->settings = eval('return [' . implode("\n", $found[0]) . '];');
$config->settings += require "$argv[1]/wmf-config/core-Namespaces.php";
$all = [];
foreach (json_decode(stream_get_contents(STDIN), true) as $name => [$language, $tags]) {
  $all[$name] = $config->getAll($name, null, ['lang' => $language], $tags);
}
echo json_encode($all, JSON_FORCE_OBJECT);
"""


def names_in(config: Path, name: str) -> list[str]:
    lines = (config / "dblists" / f"{name}.dblist").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def settings_by_database(config: Path) -> dict[str, dict[str, Any]]:
    groups = {tag: set(names_in(config, tag)) for tag in [*PROJECTS, "wikimedia", "wikimania", "special"]}
    wikis = {f"*{project}": ("*", [project]) for project in PROJECTS}
    for name in sorted(set(names_in(config, "all")) - set(names_in(config, "private"))):
        tags = [tag for tag, names in groups.items() if name in names]
        wikis[name] = (name[: name.rindex("wik")].replace("_", "-"), tags)
    command = ["php", "-r", PRINT_SETTINGS, str(config)]
    printed = subprocess.run(command, input=json.dumps(wikis).encode(), check=True, capture_output=True).stdout
    return dict(json.loads(printed))


def cells_of(database: str, settings: dict[str, Any]) -> list[str]:
    with_subpages = {int(number) for number, is_on in settings["wgNamespacesWithSubpages"].items() if is_on}
    namespaces = {*range(1, 16), *map(int, settings.get("wgExtraNamespaces") or ())}
    lists = {
        "subpages": with_subpages & {0, 6, 14},
        "no-subpages": namespaces - with_subpages - {6, 14, 828, 829},
        "capitals": {int(number) for number, is_on in (settings.get("wgCapitalLinkOverrides") or {}).items() if is_on},
        "content": set(settings["wgContentNamespaces"].values()) - {0},
        "own": set(settings["wgLocalInterwikis"].values()) - {"*"},
    }
    cells = [f"{key}={','.join(map(str, sorted(values)))}" for key, values in lists.items() if values]
    if database.endswith(("wikisource", "sourceswiki")):
        cells += [f"{key}={number}" for key, number in settings["wgProofreadPageNamespaceIds"].items()]
    names = (settings.get("wgExtraNamespaces") or {}).items()
    cells += [f"name={number}={name.replace('_', ' ')}" for number, name in names if int(number) % 2 == 0]
    aliases = settings.get("wgNamespaceAliases") or {}
    return cells + [f"alias={number}={name.replace('_', ' ')}" for name, number in aliases.items()]


def wiki_rows(config: Path) -> list[list[str]]:
    return [
        [urlsplit(settings["wgCanonicalServer"]).netloc, database, *cells_of(database, settings)]
        for database, settings in settings_by_database(config).items()
        if settings.get("wgCanonicalServer")
    ]


def interwiki_rows(config: Path) -> list[list[str]]:
    command = ["php", "-r", "echo json_encode(require $argv[1]);", str(config / "wmf-config/interwiki.php")]
    rows = []
    for key, value in json.loads(subprocess.run(command, check=True, capture_output=True).stdout).items():
        scope, _, prefix = key.partition(":")
        is_local, _, url = value.partition(" ")
        host = urlsplit(url).netloc
        if scope == "__global":
            rows.append(["local" if is_local == "1" else "other", prefix, url])
        elif scope == "_wiki" and host.endswith(".wikipedia.org"):
            rows.append(["language", prefix, host.partition(".")[0]])
        elif scope in ("enwiki", "enwiktionary"):
            rows.append(["project", prefix, host.partition(".")[2]])
    return [list(row) for row in sorted({tuple(row) for row in rows})]
