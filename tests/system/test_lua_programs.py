"""Generated calls of the Lua libraries give what they give in a real MediaWiki."""

import os
import random
import re

import dumps
import pytest
from fidelity import Comparison

# It prints a call's results in hexadecimal, and of an error only that there was one.
PRELUDE = """
local bit32, en = require('bit32'), mw.language.new('en')
local function all(step, ...)
  local items = {}
  for a, b in step, ... do items[#items + 1] = a .. '/' .. tostring(b) if #items > 30 then break end end
  return items
end
local function title(text)
  local t = mw.title.new(text)
  return t and t.fullText, t and t.rootText, t and t.subpageText, t and t.namespace, t and t:partialUrl()
end
local function text_of(value)
  return type(value) == 'table' and table.concat(value, '|')
    or value ~= value and 'nan' or type(value) .. tostring(value)
end
local function show(call)
  local results = { pcall(call) }
  local texts = { tostring(results[1]) }
  for index = 2, results[1] and table.maxn(results) or 0 do texts[index] = text_of(results[index]) end
  return (table.concat(texts, ','):gsub('.', function(c) return ('%02x'):format(c:byte()) end)) .. ' '
end
"""
PIECES = {
    "S": [
        "a",
        "b",
        "B",
        " ",
        "é",
        "ß",
        "Я",
        "中",
        "\u0301",
        "1",
        "23",
        ".",
        ",",
        "-",
        "(",
        ")",
        "%",
        "&amp;",
        "<",
        "/",
        "_",
        ":",
    ],
    "P": [
        "a",
        "é",
        ".",
        "%a",
        "%d",
        "%s",
        "%u",
        "%W",
        "%p",
        "[a-é]",
        "[^b ]",
        "(.)",
        "(%a+)",
        "()",
        "*",
        "+",
        "-",
        "?",
        "^",
        "$",
        "%b()",
        "%f[%a]",
        "%.",
    ],
    "R": ["x", "é", "%0", "%1", "%%", "%-"],
    "F": ["%s", "%5s", "%d", "%.2f", "%x", "%q", "%g", " ", "%%"],
    "D": ["Y", "m", "d", "j F", "D", "N", "z", "W", "t", "L", "H:i", "xrY", '"a"', "U", " "],
}
CHOICES = {
    "I": ["0", "1", "2", "3", "5", "-1", "-2", "-9", "40"],
    "N": ["0", "1", "7", "255", "-1", "0.5", "-2.5", "1234567.891", "2^31", "2^32 + 5"],
    "O": ["nil", "nil", "1", "2", "4", "-1", "-3"],
    "L": ["{}", "{'b'}", "{'b', 'a', 'é'}", "{3, 1, 2, 10}"],
    "T": [
        "'2012-02-29'",
        "'1 March 2001 13:05'",
        "'31 Dec 1999 +1 day'",
        "'May 4, 1950'",
        "'2015-06'",
        "'19991231235959'",
        "'never'",
    ],
}
CALLS = [
    *(f"{library}.{call}" for library in ("string", "mw.ustring") for call in (
        "find(S, P, O)", "find(S, S, O, true)", "match(S, P, O)", "gsub(S, P, R)",
        "gsub(S, P, {a = 'x', b = false}, I)", "sub(S, I, O)", "upper(S)", "lower(S)", "len(S)", "rep(S, I)",
        "format(F, N, S)", "byte(S, I, O)")),
    *"""all(string.gmatch(S, P)); all(mw.ustring.gmatch(S, P .. '.')); mw.ustring.codepoint(S, I, O);
    mw.ustring.byteoffset(S, I, O); all(mw.ustring.gcodepoint(S, O, O)); mw.ustring.toNFD(S); mw.ustring.toNFC(S);
    mw.text.trim(S); mw.text.split(S, S, true); mw.text.encode(S); mw.text.decode(S, true); mw.text.truncate(S, I);
    mw.text.listToText(L); mw.text.jsonEncode(L); mw.text.jsonDecode(mw.text.jsonEncode(S));
    mw.text.tag('b', {id = S}, S); mw.uri.encode(S); mw.uri.encode(S, 'WIKI'); mw.uri.decode(S);
    mw.uri.anchorEncode(S); title(S); title('Help:' .. S); mw.hash.hashValue('md5', S); en:ucfirst(S);
    en:formatNum(N); en:parseFormattedNumber(S); en:formatDate(D, T); en:plural(I, 'a', 'b');
    en:formatDuration(math.abs(I) * 4000); bit32.band(N, N); bit32.bxor(N, N); bit32.lshift(N, I);
    bit32.arshift(N, I); bit32.rrotate(N, I); bit32.extract(N, I, O); table.concat(L, S, O, O); unpack(L, O, O);
    table.remove(L, I); table.maxn(L); tonumber(S); select(I, S, N);
    tostring(mw.html.create('p'):attr('id', S):css('top', S):wikitext(S, N))""".replace("\n   ", "").split("; "),
]  # fmt: skip


def random_call(generator):
    def argument(word):
        if word in PIECES:
            return "'" + "".join(generator.choices(PIECES[word], k=generator.randrange(7 if word == "S" else 4))) + "'"
        return generator.choice(CHOICES[word]) if word in CHOICES else word

    return "".join(map(argument, re.split(r"\b([A-Z])\b", generator.choice(CALLS))))


@pytest.mark.slow
def test_generated_calls_give_mediawikis_results(tmp_path):
    generator = random.Random(os.environ.get("WIKICRAWL_SEEDS", "1"))
    programs = [[random_call(generator) for _ in range(200)] for _ in range(25)]
    pages = []
    for number, calls in enumerate(programs):
        shown = ", ".join(f"show(function() return {call} end)" for call in calls)
        pages.append(
            dumps.page(f"Module:p{number}", f"{PRELUDE} return {{f = function() return table.concat({{{shown}}}) end}}")
        )
        pages.append(dumps.page(f"p{number}", f"{{{{#invoke:p{number}|f}}}}"))
    (tmp_path / "dump.xml").write_text(dumps.dump(*pages, site="https://wiki.test", name="Lab"))
    comparison = Comparison(tmp_path, tmp_path / "dump.xml")
    ours, theirs = comparison.texts(comparison.ours), comparison.texts(comparison.theirs)
    differing = [
        (call, bytes.fromhex(own).decode(errors="replace"), bytes.fromhex(other).decode(errors="replace"))
        for number, calls in enumerate(programs)
        for call, own, other in zip(calls, ours[f"p{number}"].split(), theirs[f"p{number}"].split(), strict=True)
        if own != other
    ]
    print(*differing, sep="\n")
    assert not differing
