#include "options/output_types.h"
#include "options/run_options.h"
#include "options/word_options.h"
#include "support/check.h"
#include "words/formats.h"

namespace wikicrawl::testing {
namespace {

template <typename Options>
Options with_value(const OptionTable<Options>& table, const char* name, Strings values) {
  Arguments arguments;
  arguments.set(name, std::move(values));
  return read_options(table, arguments);
}

TEST(Options, TheMemberGivesTheType) {
  EXPECT_EQ(with_value(word_options(), "top", {"3", "7"}).top, 7U);
  EXPECT_EQ(with_value(word_options(), "pos", {"noun,verb", "noun"}).pos, (Strings{"noun", "verb"}));
  EXPECT_EQ(with_value(word_options(), "sort", {"Count"}).sort, WordOptions::Sort::Count);
  EXPECT_EQ(with_value(crawl_options(), "allow-api", {"no"}).allow_api, false);
  EXPECT_EQ(with_value(crawl_options(), "exclude", {"a,b"}).exclude, Strings{"a,b"});
  EXPECT_EQ(with_value(build_options(), "max-depth", {"none"}).max_depth, kNoDepthLimit);
  EXPECT_CONTAINS(error_of([] { with_value(word_options(), "top", {"-1"}); }), "--top '-1' is not a count");
}

TEST(Options, AListReplacesTheOneBeforeIt) {
  Arguments later;
  later.set("namespace", {"Help", "4"});
  const BuildOptions options =
      read_options(build_options(), later, with_value(build_options(), "namespace", {"Appendix", "0"}));
  EXPECT_EQ(options.namespace_names, Strings{"Help"});
  EXPECT_EQ(options.namespaces, std::vector{4});
}

TEST(Options, ReadLengthsOfTime) {
  for (const auto& [text, seconds] :
       {std::pair("0.5", 0.5), std::pair("30m", 1800.0), std::pair("2 h", 7200.0)})
    EXPECT_EQ(with_value(crawl_options(), "max-time", {text}).max_time, seconds);
  for (const char* text : {"-1", "nan", "soon", ""})
    EXPECT_CONTAINS(error_of([&] { with_value(crawl_options(), "max-time", {text}); }), "--max-time");
}

TEST(Options, TheHelpShowsTheMembersDefault) {
  const auto help = [](const auto& table, const char* name) {
    return std::ranges::find(table, name, &Flag::name)->help;
  };
  EXPECT_EQ(help(word_options(), "apostrophe"), "keep (default), straight, curly");
  EXPECT_CONTAINS(help(build_options(), "keep"), "(default: 7)");
}

TEST(Options, TheTablesFollowThePublicTypes) {
  ASSERT_EQ(output_types().size(), std::variant_size_v<OutputKind>);
  for (std::size_t i = 0; i < output_types().size(); ++i) EXPECT_EQ(output_types()[i].read({}).index(), i);
  Strings formats;
  for (const WordFormat& format : word_formats()) formats.push_back(format.name);
  EXPECT_EQ(formats, choices_of(WordOptions::Format{}));
}

}  // namespace

}  // namespace wikicrawl::testing
