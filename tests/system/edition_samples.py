"""A word and one of its forms in each edition, as wikitext without its templates.

Each has a noun with a rare sense and a transcription, and a second page that is a form of that noun.
"""

# The edition, then its word, that word's page, the form and the form's page.
EDITIONS = {
    "ca": (
        "fus",
        "== {{-ca-}} ==\n{{ca-pron|or=/fus/}}\n=== Nom ===\n{{ca-nom|m}}\n# {{marca|ca|rar}} Eina per [[filar]].",
        "fusos",
        "== {{-ca-}} ==\n=== Nom ===\n# {{forma-p|ca|fus}}",
    ),
    "da": (
        "ten",
        "{{=da=}}\n{{-pronun-}}\n*{{IPA|/teːn/|lang=da}}\n{{-noun-|da}}\n{{pn}} {{c}}\n# (''sjældent'') En [[pind]].",
        "tene",
        "{{=da=}}\n{{-noun-|da}}\n{{pn}}\n# {{flertal af|ten}}",
    ),
    "de": (
        "Rocken",
        "== Rocken ({{Sprache|Deutsch}}) ==\n=== {{Wortart|Substantiv|Deutsch}}, {{m}} ===\n{{Aussprache}}\n"
        ":{{IPA}} {{Lautschrift|ˈʁɔkn̩}}\n{{Bedeutungen}}\n:[1] {{K|selten}} ein [[Stab]]",
        "Rockens",
        "== Rockens ({{Sprache|Deutsch}}) ==\n=== {{Wortart|Deklinierte Form|Deutsch}} ===\n"
        "{{Grammatische Merkmale}}\n*Genitiv Singular des Substantivs '''[[Rocken]]'''",
    ),
    "el": (
        "ρόκα",
        "=={{-el-}}==\n==={{προφορά}}===\n{{ΔΦΑ|el|ˈɾo.ka}}\n==={{ουσιαστικό|el}}===\n'''{{PAGENAME}}''' {{θ}}\n"
        "* {{σπάνιο}} ένα [[ραβδί]]",
        "ρόκες",
        "=={{-el-}}==\n==={{μορφή ουσιαστικού|el}}===\n* {{πτώσειςΟΑΚπλ|ρόκα}}",
    ),
    "en": (
        "distaff",
        "==English==\n===Pronunciation===\n* {{IPA|en|/ˈdɪstɑːf/}}\n===Noun===\n{{en-noun}}\n"
        "# {{lb|en|rare}} A [[rod]].",
        "distaffs",
        "==English==\n===Noun===\n{{head|en|noun form}}\n# {{plural of|en|distaff}}",
    ),
    "eo": (
        "ŝpinilo",
        "=={{Lingvo|eo}}==\n==={{Vortospeco|substantivo|eo}}===\n{{Elparolo}}\n:{{IFA|/ʃpiˈnilo/}}\n"
        "{{Signifoj}}\n:[1] {{k|malofta}} ilo por [[ŝpini]]",
        "ŝpiniloj",
        "=={{Lingvo|eo}}==\n==={{Vortospeco|substantiva formo|eo}}===\n# pluralo de [[ŝpinilo]]",
    ),
    "es": (
        "rueca",
        "== {{lengua|es}} ==\n{{pron-graf|fone=ˈrwe.ka}}\n=== Etimología 1 ===\n==== {{sustantivo femenino|es}} ====\n"
        ";1: {{plm|vara}} para hilar.\n{{uso|raro}}",
        "ruecas",
        "== {{lengua|es}} ==\n=== Forma flexiva ===\n==== Forma sustantiva ====\n"
        ";1: {{forma sustantivo plural|rueca}}.",
    ),
    "fr": (
        "fuseau",
        "== {{langue|fr}} ==\n=== {{S|nom|fr}} ===\n'''fuseau''' {{pron|fy.zo|fr}} {{m}}\n# {{rare|fr}} Une [[tige]].",
        "fuseaux",
        "== {{langue|fr}} ==\n=== {{S|nom|fr|flexion}} ===\n# ''Pluriel de'' [[fuseau]].",
    ),
    "it": (
        "rocca",
        "== {{-it-}} ==\n{{-sost-|it}}\n{{Pn}} ''f''\n# {{Term|raro|it}} un [[bastone]]\n{{-pron-}}\n{{IPA|/ˈrokka/}}",
        "rocche",
        "== {{-it-}} ==\n{{-sost form-|it}}\n{{Pn}}\n# plurale di [[rocca]]",
    ),
    "no": (
        "rokk",
        "==Norsk==\n===Substantiv===\n{{no-sub|m}}\n# {{kontekst|sjelden}} et [[hjul]]\n====Uttale====\n*{{IPA|/rɔk/}}",
        "rokken",
        "==Norsk==\n===Substantiv===\n#{{no-sub-bøyningsform|be|rokk}}",
    ),
    "pl": (
        "kądziel",
        "== kądziel ({{język polski}}) ==\n{{wymowa}} {{IPA3|ˈkɔ̃ɲd͡ʑɛl}}\n{{znaczenia}}\n"
        "''rzeczownik, rodzaj żeński''\n: (1.1) {{rzad}} pęk [[włókno|włókien]]\n{{odmiana}}",
        "kądzieli",
        "== kądzieli ({{język polski}}) ==\n{{znaczenia}}\n''{{forma rzeczownika|pl}}''\n"
        ": (1.1) {{D}} {{lp}} ''od:'' [[kądziel]]",
    ),
    "pt": (
        "roca",
        "={{-pt-}}=\n==Substantivo==\n{{paroxítona|ro|ca}} {{f}}\n# {{escopo|pt|raro}} uma [[vara]]\n"
        "=={{pronúncia|pt}}==\n===Brasil===\n* AFI: /ˈʁɔ.kɐ/",
        "rocas",
        "={{-pt-}}=\n==Forma de substantivo==\n# plural de [[roca]]",
    ),
    "ro": (
        "furcă",
        "=={{limba|ron}}==\n{{-pronunție-}}\n* {{AFI}}: {{AFI|/ˈfur.kə/}}\n{{-substantiv-|ron}}\n"
        "#(''rar'') o [[vergea]]",
        "furci",
        "=={{limba|ron}}==\n{{-substantiv-}}\n#''forma de plural pentru'' [[furcă]].",
    ),
    "ru": (
        "прялка",
        "= {{-ru-}} =\n=== Морфологические и синтаксические свойства ===\n{{сущ ru f ina 3*a}}\n"
        "=== Произношение ===\n{{transcription|ˈprʲaɫkə}}\n=== Семантические свойства ===\n==== Значение ====\n"
        "# {{редк.|ru}} [[орудие]]",
        "прялки",
        "= {{-ru-}} =\n{{Форма-сущ|прялка#(существительное I)|р|ед}}",
    ),
    "sv": (
        "slända",
        "==Svenska==\n===Substantiv===\n'''slända'''\n*{{uttal|sv|ipa=ˈslɛnda}}\n"
        "#{{tagg|mindre brukligt}} en [[pinne]]",
        "sländor",
        "==Svenska==\n===Substantiv===\n'''sländor'''\n#{{böjning|sv|subst|slända}}",
    ),
    "zh": (
        "spindle",
        "==英語==\n===發音===\n* {{IPA|en|/ˈspɪndl̩/}}\n===名詞===\n{{en-noun}}\n# {{lb|en|罕用}} [[紡錘]]",
        "spindles",
        "==英语==\n===名词===\n# {{plural of|en|spindle}}",
    ),
}
