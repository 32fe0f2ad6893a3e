"""Wikitext of our own, with its templates and modules, for a real MediaWiki and the renderer to show alike."""

MODULE = """
local p = {}
local function show(...)
  local texts = {}
  for i = 1, select('#', ...) do texts[i] = tostring((select(i, ...))) end
  return mw.text.nowiki(table.concat(texts, ' / '))
end
local function all(...)
  local found = {}
  for a, b in ... do found[#found + 1] = tostring(a) .. (b and ':' .. tostring(b) or '') end
  return table.concat(found, ',')
end
local u = mw.ustring
%s
return p
"""

# Each is the body of a function. `show` prints values, and `all` what a loop gives.
SCRIPTS = {
    "args": "local f = frame:getParent(); return show(frame.args[1], frame.args.k, f.args[1], f:getTitle(),"
    " f:getParent())",
    "find": "return show(u.find('añb çd', '(%a+) ()', 2)), show(u.find('a.ñ', '.ñ', 1, true)),"
    " show(u.find('ñ', '', 9))",
    "classes": "return show(u.match('«Éa» ٣x', '%p(%u%l)%p%s(%d%w)')), show(('É+'):match('%a'), ('a+'):match('%p'))",
    "sets": "return show(u.gsub('a-]é^я', '[%]^а-я-]', '_')),"
    " show(('x]y'):gsub('[]]', '%%'), ('abc'):gsub('[^b]', ''))",
    "balanced": "return show(u.match('x«a«b»c»d', '%b«»'), ('THE (q) fox'):find('%f[%l]%l+'),"
    " ('abab'):match('(ab)%1'))",
    "repeats": "return show(('aaab'):match('a-b'), ('<a><b>'):match('<(.-)>$'), u.match('ééé', 'é?é?(é+)'),"
    " ('a'):match('^b*'))",
    "gsub": "return show(u.gsub('ñandú', '', '.')), show(('a b'):gsub('%w', { a = 1 })),"
    " show(('abc'):gsub('^.', '%0%0')),"
    " show(u.gsub('éa', '(.)(.)', function(a, b) return b .. a end)), show(('aaa'):gsub('a', 'b', 2))",
    "gmatch": "return show(all(u.gmatch('α=1, β=2', '(%a)=(%d)')), all(('ab'):gmatch('()')), all(u.gcodepoint('aé')))",
    "malformed": "return show(pcall(string.find, 'a', '[a') == false, (pcall(string.match, 'a', '(a')),"
    " (pcall(u.sub, '\\255')))",
    "ustring": "return show(u.sub('añob', 2, -2), u.len('añ'), u.len('\\255'), u.upper('straße'), u.lower('ÉA'),"
    " u.char(233),"
    " u.len(u.lower(u.toNFD('É'))), u.toNFC(u.toNFD('é')), u.byteoffset('éab', 2), u.byteoffset('éab', 0, 2),"
    " u.codepoint('aé', 1, 2))",
    "text": "return show(mw.text.trim(' a b '), mw.text.trim('xax', 'x'),"
    " table.concat(mw.text.split('a, b,', ',%s*'), '|'),"
    " #mw.text.split('añb', ''), mw.text.listToText({ 1, 2, 3 }), mw.text.truncate('abcdefghij', 4),"
    " mw.text.encode('<é>'), mw.text.decode('&lt;&#233;&eacute;'), mw.text.tag('b', { id = 'x' }, 'y'))",
    "json": 'local v = mw.text.jsonDecode(\'{"a": [1, "é", true], "2": 0.5}\')'
    " return show(v.a[2], v[2], mw.text.jsonEncode({ 1, { k = 'é\"' }, {} }), (pcall(mw.text.jsonDecode, '{')))",
    "title": "local t = mw.title.new('template:a/b c#d')"
    " return show(t.prefixedText, t.fullText, t.nsText, t.baseText, t.subpageText, t.exists, t.talkPageTitle,"
    " t:inNamespace(10),"
    " t:localUrl(), mw.title.new('a|b'), mw.title.makeTitle(14, 'x'), mw.title.getCurrentTitle().namespace, t == t)",
    "content": "return show(mw.title.new('labelled'):getContent():sub(1, 6), mw.title.new('none'):getContent(),"
    " mw.title.new('Template:alias').redirectTarget, mw.title.new('labelled').exists)",
    "data": "local d = mw.loadData('Module:data')"
    " return show(d.a.b, all(ipairs(d.list)), all(pairs(d.a)), #d.list, d.a == d.a, (pcall(function() d.x = 1 end)))",
    "page": "return show(mw.text.jsonDecode(mw.title.new('Module:table.json'):getContent()).k[1])",
    "frames": "return frame:expandTemplate({ title = 'pair', args = { 'a', k = 'b' } }),"
    " frame:preprocess(' {{uc:{{{1}}}}} '),"
    " frame:callParserFunction('#if', '', 'y', 'n'), frame:callParserFunction('#switch:b', { b = ' c' }),"
    " frame:extensionTag('nowiki', \"''x''\"), frame:newChild({ args = { 'z' } }):preprocess('{{{1}}}')",
    "html": "local root = mw.html.create('table'):addClass('a'):css('color', 'red')"
    " root:tag('tr'):tag('td'):attr('colspan', 2):wikitext('x', 1):done():tag('td'):tag('br') return show(root)",
    "language": "local l = mw.getContentLanguage() return show(l:getCode(), l:ucfirst('éa'), l:formatNum(1234567.5),"
    " l:formatDate('j F Y', '2020-02-29'), l:plural(2, 'one', 'many'), l:parseFormattedNumber('1,234'),"
    " mw.language.fetchLanguageName('de'), mw.language.new('fr'):formatDate('F', '2020-02-01'),"
    " l:formatDuration(3661))",
    "uri": "local v = mw.uri.new('https://u@h.test:8/p?a=1#f') return"
    " show(v.host, v.port, v.query.a, v.relativePath, v,"
    " mw.uri.encode('a é/'), mw.uri.encode('a é/', 'WIKI'), mw.uri.decode('a+%C3%A9'),"
    " mw.uri.anchorEncode('[[a|b c]]'))",
    "site": "return show(mw.site.siteName, mw.site.namespaces[10].name, mw.site.namespaces.Category.id,"
    " mw.site.namespaces[1].subject.id)",
    "misc": "local b = require('bit32') return show(b.band(12, 10), b.bor(1, 4), b.bxor(5, 1), b.lshift(1, 31),"
    " b.extract(255, 4, 2),"
    " mw.hash.hashValue('md5', 'a'), mw.message.newRawMessage('$1!', 'a'):plain(), tostring({}), getmetatable(''),"
    " os.time({ year = 2000, month = 1, day = 1 }), os.date('%Y', 0),"
    " mw.clone({ { 1 } })[1][1], mw.dumpObject({ 1, a = 'b' }))",
    "calls": "return show(xpcall(function() error('e', 0) end, function(m) return m .. '!' end)),"
    " show(pcall(error, {}) == false),"
    " show(select('#', pcall(function() return 1, nil end)), (pcall(require, 'Module:none')),"
    " require('Module:data').a.b)",
    "globals": "count = (count or 0) + 1; string.own = (string.own or 0) + 1; return"
    " show(count, string.own, io, loadstring, dofile)",
}

OTHER_PAGES = {
    "Template:pair": "({{{1}}}, {{{k|none}}})<noinclude>manual</noinclude>",
    "Template:alias": "#REDIRECT [[Template:pair]]",
    "Template:parts": "a<includeonly>b</includeonly> <onlyinclude>c</onlyinclude> d <onlyinclude>e</onlyinclude>",
    "Template:item": "* item",
    "Template:open": '{| class="wikitable"',
    "Template:outer": "{{pair|{{{1}}}|k={{pair|{{{2|two}}}}}}}",
    "Template:loop": "before {{loop}} after",
    "Template:script": "{{#invoke:cases|args|own|k= named }}",
    "Module:data": "return { a = { b = 'c' }, list = { 'x', 'y' } }",
    "Module:table.json": '{"k": [7]}',
    "Module:cases": MODULE % "\n".join(f"function p.{name}(frame) {body} end" for name, body in SCRIPTS.items()),
}

CASES = {f"lua {name}": f"{{{{#invoke:cases|{name}|one}}}}" for name in SCRIPTS} | {
    "labelled": "== One ==\nfirst <noinclude>own</noinclude>\n== Two ==\nsecond",
    "lua parent": "{{script| outer }}",
    "lua twice": "{{#invoke:cases|globals}} {{#invoke:cases|globals}}",
    "lua error": "a {{#invoke:cases|none}} b {{#iferror:{{#invoke:cases|none}}|failed|fine}}",
    "arguments": "{{pair| a |k= b }} {{pair|1=x=y}} {{pair}} {{alias|z}} {{outer|p}} {{pair|a|1=b}} {{{1|default}}}",
    "inclusion": "{{parts}} <includeonly>no</includeonly><noinclude>yes</noinclude> <!-- {{pair}} -->",
    "transclusion": "{{:labelled}}",
    "line start": "text {{item}}\n{{open}}\n|-\n| colspan=2 style='a:b' {{!}} cell || {{pair|x}}\n|}",
    "template loop": "{{loop}}",
    "conditions": "{{#if: |a|b}} {{#ifeq:01|1|c|d}} {{#switch:x|w|x|y=e|f}} {{#switch:q|#default=g|r=h}} "
    "{{#ifexpr:1>2|i|j}}"
    " {{#ifexist:labelled|k|l}} {{#ifexist:none|m|n}} {{#iferror:{{#expr:1/0}}|o}}",
    "expressions": "{{#expr:2^10/3 round 2}} {{#expr:7 mod -3}} {{#expr:not 0 and 1e3>999}} {{#expr:floor(-1.5)*pi}} "
    "{{#expr:1e20}}",
    "dates": "{{#time:l j F Y|2024-02-29}} {{#time:Y-m-d H:i|1 March 2001 +36 hours}} {{#time:xrY W z|2010-01-03}}",
    "more dates": " ".join(
        f"{{{{#time:Y-m-d|{date}}}}}"
        for date in "2011-May-04, 4 May 11, May-04-2011, 4-May-99, 5/4/11, 11-05-04, last day of February 2012,"
        " first day of 2012-03-09 +1 month, 2024-02-29 next thursday, 2024-02-29 last monday,"
        " Friday 29 February 2024".split(", ")
    ),
    "calendars": " ".join(
        f"{{{{#time:xkY xoY xmj.xmn.xmY xij.xin.xiY xjj.xjY|{date}}}}}"
        for date in ("1930-02-11", "1999-12-31", "2011-05-04", "2024-07-08")
    ),
    "strings": "{{lc:ÉA}} {{ucfirst:éa}} {{padleft:7|3}} {{padright:a|4|xy}} {{formatnum:42}} "
    "{{formatnum:-1234567.891}}"
    " {{formatnum:1,234|R}} {{plural:1|a|b}} {{urlencode:a é}} {{#titleparts:a/b/c|2|2}} {{#language:fr}} {{ns:14}}",
    "a/title's name": "{{PAGENAME}} {{FULLPAGENAMEE}} {{NAMESPACE}} {{TALKPAGENAME}} {{SUBPAGENAME}} {{SITENAME}}",
    "quotes": "The ''Heron'''s mast. '''''both''' one'' ''''four''''\n\n'''open\n\nl'''amour'' and '''bold'''",
    "lists": "* a\n*# b\n*#: c\n; term : meaning\n; [[x:y|z]] : w\n: d\n indented\n  more\n----\ntext\nwrapped",
    "tables": "{|\n|+ title\n! a !! b\n|-\n| style='x' | c || [[d|e]]\n|\n{|\n| nested\n|}\n|-\n|| f\n* g\n|} after",
    "links": "[[a]]s [[b|''c'']] [[:Category:D]] [[Category:E]] [[fr:f]] [[w:G|h]] [[#i]] [[j|]] [[k<l]]"
    " [https://m.test n o] [https://p.test] https://q.test/?a=1&copy=2",
    "images": "[[File:Otter.jpg|thumb|left|An otter [[eats]] ''fish'']] [[File:Otter.jpg|20px|unseen]] text",
    "tags": "<nowiki>''a'' {{pair}}</nowiki> <pre>\n* b\n  c</pre> d<ref>note</ref> <poem>e\nf</poem>"
    " <unknown>g</unknown>"
    ' <span style="display:none">h</span> <templatestyles src="x" /> {{#tag:nowiki|[[i]]}} '
    "__NOTOC__ &amp; &nosuch; <script>j",
    "headings": "= a =\n== b ==  \n=== c ==\n==d== e\n== {{pair|f}} == <!-- g -->",
}

# Other languages' names for magic words and namespaces, and their variants.
LOCAL_CASES = {
    "fr": "{{#si:a|b|c}} {{NOMPAGE}} {{formatnum:12345.6}} {{Modèle:pair|d}} "
    "[[Fichier:e.jpg|vignette|f]] [[Catégorie:G]]",
    "zh": "-{zh-cn:软件; zh-tw:軟體;}- -{H|zh-cn:甲; zh-tw:乙;}- -{R|a:b}- -{原样}-",
    "sr": "-{Paris}- -{sr-ec:да; sr-el:da}-",
}
