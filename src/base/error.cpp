#include "base/error.h"

namespace wikicrawl {
namespace {

std::string join_parts(std::string_view option, std::string_view cause, std::string_view advice) {
  return fmt::format("{}{}{}{}{}", option, option.empty() ? "" : " ", cause, advice.empty() ? "" : ". ",
                     advice);
}

}  // namespace

Error::Error(Kind kind, std::string_view cause, std::string_view advice, std::string_view option)
    : std::runtime_error(without_passwords(join_parts(option, cause, trim(advice)))),
      parts_(std::make_shared<Parts>(
          Parts{std::string(option), without_passwords(cause), without_passwords(trim(advice))})),
      kind_(kind) {}

std::string Error::message(std::string_view option_name) const {
  return join_parts(option().empty() ? "" : option_name, cause(), advice());
}

void fail(std::string_view cause, std::string_view advice) {
  throw Error(Error::Kind::Failure, cause, advice);
}

void fail_usage(std::string_view cause, std::string_view advice) {
  throw Error(Error::Kind::Usage, cause, advice);
}

void fail_input(std::string_view cause, std::string_view advice) {
  throw Error(Error::Kind::BadInput, cause, advice);
}

void fail_limit(std::string_view cause, std::string_view advice) {
  throw Error(Error::Kind::OverLimit, cause, advice);
}

void fail_damaged(std::string_view cause, std::string_view advice) {
  throw Error(Error::Kind::Damaged, cause, advice);
}

void fail_stopped() { throw Error("the call was stopped", Error::Kind::Stopped); }

void fail_option(std::string_view option, std::string_view cause, std::string_view advice) {
  throw Error(Error::Kind::Usage, cause, advice, option);
}

}  // namespace wikicrawl
