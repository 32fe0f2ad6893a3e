"""Pages that touch each part of the extractor. Their output is digested, so a change here needs a new version."""

from dumps import dump, page
from edition_samples import EDITIONS

# The content of a dictionary's pages, by edition and title.
DICTIONARIES = {
    "en": {
        "loom": """<div class=mw-heading><h2>English</h2><span class=mw-editsection>[edit]</span></div>
<h3>Etymology 1</h3><p>From <i lang=ang>gelōma</i>.<h4>Pronunciation</h4>
<ul><li>(<i>noun</i>) IPA: <span class=IPA>/luːm/ [ɫuːm]</span><li>Rhymes: <span class=IPA>-uːm</span></ul>
<h4>Noun</h4><p><strong class=headword lang=en>loom</strong> (<i>plural</i> <b lang=en>looms</b> <i>or</i>
(<span class=ib-content>archaic</span>) <b lang=en>loomen</b>, <i>diminutive</i> <b lang=en>loomlet</b>)
<ol><li>A frame for weaving. <span class=defdate>[from 1400]</span><dl><dd>An example.</dl><ul><li>A quotation</ul>
<li>(<span class=ib-content>nautical, British or Canada</span>)<ol><li>A shaft.
<li>(<span class=ib-content>rare</span>) A glow.</ol><li>This term needs a definition.</ol>
<h3>Etymology 2</h3><h4>Verb</h4><ol><li>To tower.</ol><h4>Translations</h4><ol><li>ragen</ol>""",
        "ткать": """<h2><span class=mw-headline>Russian</span></h2><h3>Verb</h3>
<p><strong class=headword lang=ru>тка́ть</strong>
<ol><li>to weave</ol><h4>Conjugation</h4><table><tr><th><span lang=ru>я</span><td><span lang=ru>тку́</span><br>
<span class=tr lang=ru-Latn>tku</span><td><span lang=ru>тки́</span>, <span lang=ru>тки́те</span></table>
<table><caption>Pre-reform conjugation<tr><td><span lang=ru>ткётъ</span></table>""",
        "lume": """<section><h2>English</h2><section><h3>Noun</h3><ol><li><span class=form-of-definition>Obsolete
spelling of <span class=form-of-definition-link><a>loom</a></span></span></ol></section><h3>Verb</h3><ol><li>
<span class=use-with-mention>Misspelling of <i class=mention><a>loom</a></i></span></ol>
<h3>Adjective</h3><ol><li>plural of <a>lum</a></ol><h2>Nowherish</h2><h3>Particle</h3><ol><li>Yes.</ol>""",
        "Unsupported titles/Hash": """<h2>Translingual</h2><h3>Symbol</h3><p><strong class=headword>#</strong>
<ol><li>A number.</ol>""",
        "o/languages A to L": "<h2>Italian</h2><h3>Conjunction</h3><ol><li>or</ol>",
        "loom/translations": "<h2>English</h2><h3>Noun</h3><ol><li>No entry.</ol>",
    },
    "de": {
        "Faden": """<h2>Faden (Deutsch)</h2><h3>Substantiv, m</h3><table class=inflection-table>
<tr><th>Nominativ<td>der Faden<td>die Fäden<tr><th>Genitiv<td>des Fadens</table>
<p>Aussprache:<dl><dd>IPA: [<span class=ipa>ˈfaːdn̩</span>]<dd>Reime: <span class=ipa>-aːdn̩</span></dl>
<p>Bedeutungen:<dl><dd>[1] dünnes Garn<dd>[2] <i>Seefahrt, veraltet:</i> ein Maß</dl><p>Beispiele:<dl><dd>Er riss.</dl>
<h3>Deklinierte Form</h3><p>Grammatische Merkmale:<ul><li>Dativ des Adjektivs <b><a>fad</a></b></ul>""",
    },
    "fr": {
        "fil": r"""<h2><span class=sectionlangue id=fr>Français</span></h2><h3><span class=titredef>Nom commun 1</span>
</h3><table class=flextable><tr><td>fil<td><a>fils</a><tr><td><span class=API>\fil\</span></table>
<p><b>fil</b> <span class=API>\fil\</span><ol><li><i>(Vieilli)</i> <i>(Tissage)</i> Brin.<ul><li>Exemple.</ul></ol>
<h3><span class=titredef>Forme de verbe</span></h3><ol><li><i>Impératif de</i> <a>filer</a>.</ol>""",
    },
    "ru": {
        "нить": """<h1>Русский</h1><h3>Морфологические и синтаксические свойства</h3><table class=morfotable>
<tr><td><a title=падеж>Р.</a><td>ни́ти<td>ни́тей</table><p><b>нить</b><p>Существительное, женский род.
<h3>Произношение</h3><ul><li>МФА: [<span class=IPA>nʲitʲ</span>] мн. ч. [<span class=IPA>ˈnʲitʲɪ</span>]</ul>
<h4>Значение</h4><ol><li>книжн., перен. связь ◆ Пример.<li></ol>
<h1>Украинский</h1><ul><li>форма родительного падежа существительного <a>нитка</a></ul>""",
    },
    "es": {
        "hilo": """<h2>Español</h2><h3>Sustantivo masculino</h3><dl><dt>1 Coloquial<dd>Hebra larga.</dl>
<h3>Forma verbal</h3><dl><dt>1<dd>Primera persona de <a>hilar</a>.</dl>""",
    },
    "pl": {
        "nić": """<h2>nić (język polski)</h2><dl><dt>wymowa:<dd><span class=ipa>[ɲit͡ɕ]</span></dl>
<dl><dt>znaczenia:</dl><p><i>rzeczownik, rodzaj żeński</i><dl><dd>(1.1) włókno<dd>(1.2) przen. związek</dl>""",
    },
    "sv": {
        "tråd": """<h2>Svenska</h2><h3>Substantiv</h3><table class=grammar><tr><th>Plural<td>trådar</table>
<ol><li>(<i>vardagligt</i>) tunt garn</ol><h3>Verb</h3><ol><li>böjningsform av <a>tråda</a></ol>""",
    },
    "da": {"væv": "<h2>Dansk</h2><h3>Substantiv</h3><ol><li>(<i>forældet</i>) redskab til vævning</ol>"},
    "it": {"filo": "<h2>Italiano</h2><h3>Sostantivo</h3><ol><li>Un'edizione ignota.</ol>"},
}

ARTICLE = """<div id=toc>Contents</div><style>p{}</style><div class=hatnote>See elsewhere.</div>
<table class=ambox><tr><td>Needs work</table><table class=infobox><caption>Facts<tr><th>Fibre<td>flax</table>
<p><b>Wea</b>ving makes cloth<sup class=reference>[1]</sup>,&nbsp;hy&shy;phen long<wbr>word e&#x301; &Auml;&#1046;&amp
&notit; &#150; a&#8203;b<br>after<math>x</math>break <ruby>織<rp>(<rt>お<rp>)</ruby> <span hidden>no</span><!-- no -->
<span style="display: none">no</span> <span lang=fr>tissage <i lang=de>Weberei</i> encore</span> <code>shuttle</code>
<blockquote lang=de-AT><p>Schiffchen fliegt</blockquote><pre>two  spaces
kept</pre><ul><li>warp<li>weft<b><i>mis</b>nested</i></ul><h2>See also</h2>
<a href="/wiki/Flax#Uses">a</a> <a href="/w/index.php?title=Hemp">b</a> <a href="../wiki/Gr%c3%bcn_tea">c</a>
<a class=new href="/w/index.php?title=Red&amp;action=edit&amp;redlink=1">d</a> <a href="/wiki/Special:Random">e</a>
<a href="/wiki/File:Loom.png"><img alt=loom></a> <a rel=nofollow class=external href="//Other.test:443/a b">f</a>
<a href="mailto:a@wiki.test">g</a> <a href="/wiki/Flax">h</a><ol class=references><li>A book</ol>
<div class=navbox><a href="/wiki/Crafts">Crafts</a></div>"""

PLAIN_PAGES = {
    "dokuwiki": """<html lang=en><title>Wool</title><div class=dokuwiki><div>Trace</div><div class=page>
<div id=dw__toc>Contents</div><h1>Wool</h1><div class=level1><p>Sheep give it.</div><div class=secedit>Edit</div>""",
    "dokuwiki-skin": """<html lang=en><title>a:wool [Docs]</title><meta name=generator content=DokuWiki>
<link rel=start href=/><link rel=contents href="/a/wool?do=index"><script>var JSINFO = {"id":"a:wool"}</script>
<div class=dokuwiki><h1>Docs</h1><div class=page><h2>Wool</h2><p>Warm<sup><a class=fn_top>1)</a></sup>
<a href=/a/felt class=wikilink1>felt</a> <a href=/_detail/a.png class=media></a></div></div></html>""",
    "variant": """<html lang=sr-Latn><script>RLCONF={"wgPageName":"Вуна","wgUserVariant":"sr-el"}</script>
<h1 id=firstHeading>Vuna</h1><div id=mw-content-text><p>Topla.</div></html>""",
    "main": """<html lang=pt_BR><title> Seda &amp; linho </title><base href="/base/"><meta name=description content=Fio>
<link rel=license href="/licence"><header>Site</header><nav><a href=menu>Menu</a></nav><main><p>Seda fina.
<a href="next?b=2&PHPSESSID=1&a=1">a</a> <a href="./../up/#x">b</a> <a rel=nofollow href=no>c</a>
<a href="http://bücher.test/">d</a><aside>Ao lado</aside></main><footer>Fim</footer>""",
    "bare": "<meta http-equiv=content-language content=nl><div class=menu>Home</div><p>" + "Lange draad. " * 40,
    "parsoid": """<html about="https://plain.test/wiki/Special:Redirect/revision/77"><meta property=mw:pageNamespace
content=0><link rel=dc:isVersionOf href="//plain.test/wiki/Felt"><title>Felt</title><body lang=en
class="mediawiki mw-parser-output"><section><p>Pressed <a rel=mw:WikiLink href="./Wool" title=Wool>wool</a>.
<link rel="mw:PageProp/Category" href="./Category:Cloth"></section>""",
}

RUSSIAN = "<p>Ткачиха сидит у окна и ткёт длинное полотно, а кошка играет с нитками на полу. " * 3
GERMAN = "<p>Die Weberin färbt schöne Tücher für den großen Markt und trägt sie über die Brücke. " * 3
JAPANESE = "<p>織物は縦の糸と横の糸を組み合わせて作られる布のことです。" * 3

# The charset of the Content-Type header, and the body.
CHARSETS = {
    "header": ("windows-1251", ("<meta charset=utf-8>" + RUSSIAN).encode("cp1251")),
    "meta": ("", ("<meta charset=latin1>„x“" + GERMAN).encode("cp1252")),
    "http-equiv": (
        "",
        ("<meta http-equiv=content-type content='text/html; charset=koi8-r'>" + RUSSIAN).encode("koi8_r"),
    ),
    "multibyte": ("shift_jis", JAPANESE.encode("shift_jis")),
    "mark": ("iso-8859-1", GERMAN.encode("utf-8-sig")),
    "utf-16-mark": ("", ("\ufeff" + RUSSIAN).encode("utf-16-be")),
    "utf-16-without-mark": ("", GERMAN.encode("utf-16-le")),
    "unknown-name": ("nonsense", GERMAN.encode()),
    "wrong-name": ("utf-8", GERMAN.encode("cp1252")),
    "one-bad-byte": ("utf-8", GERMAN.encode() + b"\xff end"),
    "guess-utf-8": ("", JAPANESE.encode()),
    "guess-latin": ("", GERMAN.encode("cp1252")),
    "guess-cyrillic": ("", RUSSIAN.encode("cp1251")),
    "guess-multibyte": ("", JAPANESE.encode("euc_jp")),
}

WIKITEXT = {
    "en": {
        "spin": """==English==\n===Pronunciation===\n* {{IPA|en|/spɪn/}}\n===Verb===\n{{en-verb}}
# {{lb|en|transitive|dated}} To twist [[fibre]]s into {{l|en|yarn}}. {{gloss|by hand}}\n#: {{ux|en|She spins.}}
## To [[turn|whirl]].\n===Noun===\n# {{plural of|en|spi}}\n# {{alt form|en|spinn}}\n[[Category:Crafts|key]]""",
        "Spinning": """{{unlisted|a={{nested}}}}__NOTOC__\n'''Spinning''' is ''old''<ref name=a>A book</ref><!-- no -->
{{lang|fr|filage}} {{convert|3|m}}&nbsp;{{ndash}} <nowiki>[[raw]]</nowiki> <math>x</math> [https://other.test a site]
[[File:Wheel.png|thumb|A [[wheel]] turns]] [[de:Spinnen]] [[spin#Verb]]\n== Tools ==\n* spindle\n; term : meaning
{| class="wikitable"\n|+ Fibres\n! Name !! Source\n|-\n| style="x" | silk || moth\n|}\n indented\n----\n{{unclosed""",
    },
    "de": {
        "Garn": """== Garn ({{Sprache|Deutsch}}) ==\n=== {{Wortart|Substantiv|Deutsch}}, {{n}} ===\n{{Aussprache}}
:{{IPA}} {{Lautschrift|ɡaʁn}}\n{{Bedeutungen}}\n:[1] {{K|ugs.}} ein [[Faden]]\n[[Kategorie:Stoff]]""",
    },
    "fr": {
        "laine": """== {{langue|fr}} ==\n=== {{S|nom|fr}} ===\n'''laine''' {{pron|lɛn|fr}}
# {{lexique|textile|fr}} Poil du [[mouton]].\n=== {{S|verbe|fr|flexion}} ===\n# ''Présent de'' [[lainer]].""",
    },
    "ru": {
        "лён": """= {{-ru-}} =\n=== Морфологические и синтаксические свойства ===\n{{сущ ru m ina 1b}}
=== Произношение ===\n{{transcription|lʲɵn}}\n==== Значение ====\n# {{п.}} [[растение]] {{пример|Лён цветёт.}}""",
    },
}


def wiki_html(lang, title, content, site_name="Wiktionary"):
    return (
        f'<!DOCTYPE html><html lang="{lang}"><meta charset=UTF-8><title>{title} - {site_name}</title>'
        f'<script>RLCONF={{"wgPageName":"{title}","wgNamespaceNumber":0,"wgRevisionId":5,"wgCategories":["Cloth"]}}'
        f'</script><link rel=search title="{site_name} ({lang})"><link rel=license href="//licence.test/">'
        '<link rel=EditURI href="/w/api.php?action=rsd">'
        f"<body class=mediawiki><div id=mw-content-text><div class=mw-parser-output>{content}</div></div>"
        '<div id=catlinks><a href="/wiki/Category:Cloth">Cloth</a></div><a href="/wiki/Sidebar">Sidebar</a>'
    )


def html_pages():
    """By URL."""
    pages = {"https://plain.test/wiki/Weaving": wiki_html("en", "Weaving", ARTICLE, "Craftpedia")}
    pages |= {f"https://plain.test/pages/{name}": html for name, html in PLAIN_PAGES.items()}
    for lang, contents in DICTIONARIES.items():
        for title, content in contents.items():
            pages[f"https://{lang}.wiki.test/wiki/{title.replace(' ', '_')}"] = wiki_html(lang, title, content)
    return pages


def archives():
    """Files to import, by name. Only a store shows a header's charset at work, and each word's language."""
    answers = {f"https://plain.test/{name}": answer for name, answer in CHARSETS.items()}
    answers["https://plain.test/wiki/Weaving"] = ("utf-8", wiki_html("en", "Weaving", ARTICLE, "Craftpedia").encode())
    warc = b""
    for url, (charset, body) in answers.items():
        block = (
            f"HTTP/1.1 200 OK\r\nContent-Type: text/html{charset and '; charset=' + charset}\r\n\r\n".encode() + body
        )
        head = f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\nWARC-Date: 2020-01-01T00:00:00Z\r\n"
        warc += f"{head}Content-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n"
    files = {"answers.warc": warc}
    for lang, texts in WIKITEXT.items():
        pages = (page(title, text) for title, text in texts.items())
        files[f"{lang}.xml"] = dump(*pages, site=f"https://{lang}.wiki.test", lang=lang).encode()
    for lang, (word, text, form, form_text) in EDITIONS.items():
        site = {"site": f"https://{lang}.wiktionary.org", "lang": lang}
        files[f"{lang}-edition.xml"] = dump(page(word, text), page(form, form_text), **site).encode()
    return files
