// Takes the README's route: imports a dump, lists its words, refreshes the store, and runs a nightly build.
#include <wikicrawl/wikicrawl.h>

#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  const std::string store = "wikicrawl.store";
  const wikicrawl::Observer observer{
      .progress = [](const wikicrawl::Progress& now) { std::cerr << now.text << '\n'; }};

  wikicrawl::import_files({.store = store, .files = {argv[1]}, .only_lang = "en"}, observer);
  wikicrawl::Corpus(store).write({wikicrawl::WordOptions{.lang = "en"}, "english.txt"});
  wikicrawl::crawl({.store = store, .allow_api = true, .refresh = true, .fetch = wikicrawl::Fetch::Wikitext},
                   observer);

  const wikicrawl::BuildResult night = wikicrawl::build(wikicrawl::read_build_options(argv[2]), observer);
  for (const wikicrawl::Check& check : night.failed_checks) std::cerr << check.failure << '\n';
  return night.end == wikicrawl::BuildResult::End::Published && night.status.complete ? 0 : 1;
} catch (const wikicrawl::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
