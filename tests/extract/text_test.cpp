#include "support/check.h"
#include "support/pages.h"

namespace wikicrawl::testing {
namespace {

std::string text_of(const std::string& content) {
  return parse(WikiPage{"Sample", content}.html()).article.page.text;
}

TEST(PageText, BlocksCellsAndBreaksSeparateWords) {
  EXPECT_EQ(text_of("<p>oak</p>elm<div><h3>fir</h3></div><table><tr><td>ash<td>yew</"
                    "table>box<br>bay<ul><li>fig<li>gum</ul>"),
            "oak\nelm\nfir\nash\nyew\nbox\nbay\nfig\ngum");
}

TEST(PageText, InlineMarkupAndSoftBreaksDoNot) {
  EXPECT_EQ(text_of("<b>un</b><a>usual</a> hy&shy;phen long<wbr>word a&#8203;b&lrm;"),
            "unusual hyphen longword ab");
}

TEST(PageText, EntitiesGiveTheRightLettersInNfc) {
  EXPECT_EQ(text_of("Gr&uuml;n&nbsp;Gr&#252;n &#x416; e&#x301; <b>e</b>\u0301"), "Grün Grün Ж é é");
}

TEST(PageText, TheCharsetComesFromTheMarkThenTheHeaderThenThePage) {
  const auto text = [](const std::string& bytes, const char* header) {
    return parse_page(bytes, header, require_url("http://wiki.test/"), "wikicrawl").article.page.text;
  };
  EXPECT_EQ(text("<meta charset=latin1><p>Gr\xFCn \x93x\x94", ""), "Grün “x”");
  EXPECT_EQ(text("<meta http-equiv=Content-Type content='text/html; charset=windows-1251'><p>\xC6\xF3\xEA",
                 "text/html"),
            "Жук");
  EXPECT_EQ(text("<meta charset=utf-8><p>\xC6\xF3\xEA", "text/html; charset=\"Windows-1251\""), "Жук");
  EXPECT_EQ(text("\uFEFF<p>Grün", "text/html; charset=iso-8859-1"), "Grün");
  EXPECT_EQ(text(std::string("\xFF\xFE<\0p\0>\0\x16\x04", 10), ""), "Ж");
  EXPECT_EQ(text("<p>Gr\xFCn", ""), "Grün");
  EXPECT_EQ(text("<p>Grün", "text/html; charset=nonsense"), "Grün");
}

TEST(PageText, BoilerplateIsLeftOut) {
  EXPECT_EQ(text_of(R"(<div id="toc">Contents</div><style>.a{color:red}</style>
    <div class="mw-heading"><h2>Tea</h2><span class="mw-editsection">[edit]</span></div>
    <div role="note" class="hatnote">For the meal, see there.</div><table class="ambox"><tr><td>Needs work</table>
    <p><ruby>茶<rp>(<rt>ちゃ<rp>)</ruby> is hot<sup class="reference">[1]</sup>.<sup>[2]</sup> <span style="DISPLAY: none">hid</span>
    <span class="mwe-math-element"><math><annotation>\frac{a}{b}</annotation></math></span><span hidden>den</span></p>
    <ol class="references"><li>A book</ol><div class="navbox">Drinks</div>)"),
            "Tea\n茶 is hot.");
}

TEST(PageText, WordsAroundALeftOutFormulaStayApart) { EXPECT_EQ(text_of("let<math>x</math>be"), "let be"); }

TEST(PageText, AFormulaIsItsTexAndWhatIsStruckIsLeftOut) {
  EXPECT_EQ(text_of(R"(If <math alttext="{\displaystyle x^2}"></math>, do <s>that</s> this <del>too</del>.)"),
            "If $x^2$, do this.");
}

TEST(PageText, ASubscriptJoinsItsWord) { EXPECT_EQ(text_of("NO<sub>x</sub> is"), "NOx is"); }

TEST(PageText, RaisedAndLoweredDigitsStaySo) {
  EXPECT_EQ(text_of("10<sup>6</sup> of H<sub>2</sub>O for M<sup>me</sup>"), "10⁶ of H₂O for Mme");
}

TEST(PageText, OtherWikisHaveAMainContentToo) {
  const auto text = [](const char* html) { return parse(html, "http://wiki.test/page").article.page.text; };
  EXPECT_EQ(
      text(R"(<div class=dokuwiki><div>Trace</div><div class=page><div id=dw__toc>Contents</div><h1>Oak</h1>
    <div class=level1><p>Grows.</div><div class=secedit>Edit</div></div><div class=meta>Last changed</div></div>)"),
      "Oak\nGrows.");
  EXPECT_EQ(text("<div id=header>Login</div><div id=page><div id=content><p>Grows.</div><p "
                 "id=pageinfo>Edited</div>"),
            "Grows.");
  EXPECT_EQ(text("<header>Site</header><div class=menu>Home</div><p>Grows.<footer>Imprint</footer>"),
            "Grows.");
}

}  // namespace
}  // namespace wikicrawl::testing
