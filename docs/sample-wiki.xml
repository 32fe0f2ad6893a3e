<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<siteinfo>
  <sitename>Sample Wiktionary</sitename>
  <base>https://wiktionary.example.org/wiki/Main_Page</base>
  <case>case-sensitive</case>
</siteinfo>
<page><title>acorn</title><ns>0</ns><id>1</id><revision><id>1</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve">==English==
===Noun===
{{en-noun}}
# The fruit of the [[oak]].</text></revision></page>
<page><title>branch</title><ns>0</ns><id>2</id><revision><id>2</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve">==English==
===Noun===
{{en-noun}}
# A part of a [[tree]] that grows from its trunk.</text></revision></page>
<page><title>chêne</title><ns>0</ns><id>3</id><revision><id>3</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve">==French==
===Noun===
{{head|fr|noun}}
# An [[oak]].</text></revision></page>
<page><title>leaf</title><ns>0</ns><id>4</id><revision><id>4</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve">==English==
===Noun===
{{en-noun|leaves}}
# A flat, green part of a plant.</text></revision></page>
<page><title>oak</title><ns>0</ns><id>5</id><revision><id>5</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve">==English==
===Noun===
{{en-noun}}
# A [[tree]] that bears [[acorn]]s.
====Translations====
* French: &lt;span lang="fr"&gt;[[chêne]]&lt;/span&gt;</text></revision></page>
<page><title>tree</title><ns>0</ns><id>6</id><revision><id>6</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve">==English==
===Noun===
{{en-noun}}
# A tall plant with a trunk of wood.</text></revision></page>
<page><title>Template:en-noun</title><ns>10</ns><id>7</id><revision><id>7</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve">{{#invoke:noun|line|{{{1|}}}}}</text></revision></page>
<page><title>Template:head</title><ns>10</ns><id>8</id><revision><id>8</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve">&lt;strong class="headword" lang="{{{1}}}"&gt;{{PAGENAME}}&lt;/strong&gt;</text></revision></page>
<page><title>Module:noun</title><ns>828</ns><id>9</id><revision><id>9</id><timestamp>2026-01-01T00:00:00Z</timestamp><model>Scribunto</model>
<text xml:space="preserve">return {line = function(frame)
  local word = mw.title.getCurrentTitle().text
  local plural = frame.args[1] ~= '' and frame.args[1] or word .. (word:match('ch$') and 'es' or 's')
  return ('&lt;strong class="headword" lang="en"&gt;%s&lt;/strong&gt; (&lt;i&gt;plural&lt;/i&gt; &lt;b lang="en"&gt;%s&lt;/b&gt;)'):format(word, plural)
end}</text></revision></page>
</mediawiki>
