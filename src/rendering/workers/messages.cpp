#include "rendering/workers/messages.h"

#include "rendering/workers/channel.h"
#include "store/codec.h"
#include "store/record_format.h"

namespace wikicrawl::codec {

/// Sends or receives a value whose fields are listed with the store's records.
template <typename Record>
void as_record(Writer& f, Record& record) {
  f(encode(record));
}
template <typename Record>
void as_record(Reader& f, Record& record) {
  std::string_view bytes;
  f(bytes);
  record = decode<Record>(bytes);
}

// clang-format off
void fields(auto& f, workers::WorkerSetup& m) {
  as_record(f, m.wiki);
  as_record(f, m.settings);
  f(m.now, m.only_lang, m.variant, m.has_all_templates, m.max_seconds);
}
void fields(auto& f, workers::Job& m) {
  as_record(f, m.data_to_check);
  f(m.kind, m.setup, m.page.text, m.page.title, m.page.revision, m.page.time);
}
void fields(auto& f, wikitext::UnknownPage& m) { f(m.title, m.namespace_id); }
void fields(auto& f, wikitext::RenderedPage& m) {
  as_record(f, m.problems);
  as_record(f, m.data_reads);
  f(m.html, m.categories, m.linked_titles, m.inputs, m.reads, m.is_disambiguation, m.is_degraded, m.lacks_shared_data,
    m.unknown_pages, m.title);
}
void fields(auto& f, workers::Report& m) { f(m.kind, m.title.namespace_id, m.title.text, m.title.interwiki, m.failure, m.page); }
void fields(auto& f, workers::PageAnswer& m) { f(m.exists, m.is_unknown, m.source.text, m.source.redirect); }
// clang-format on

}  // namespace wikicrawl::codec

namespace wikicrawl::workers {

template <typename Message>
std::string encode_message(const Message& message) {
  codec::Writer writer;
  writer(message);
  return std::move(writer).take();
}

template <typename Message>
Message decode_message(std::string_view bytes) try {
  Message message;
  codec::Reader{bytes}(message);
  return message;
} catch (const Error&) {
  throw ChannelClosed();
}

template std::string encode_message(const Job&);
template std::string encode_message(const Report&);
template std::string encode_message(const PageAnswer&);
template Job decode_message(std::string_view);
template Report decode_message(std::string_view);
template PageAnswer decode_message(std::string_view);

}  // namespace wikicrawl::workers
