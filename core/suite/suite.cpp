#include "core/suite/suite.h"

namespace gauntlet {

void Test::set_input(Pin pin) {
  input = pin.path;
  input_digest = pin.digest;
  pins.push_back(std::move(pin));
}

void Test::set_answer(Pin pin) {
  answer = pin.path;
  answer_digest = pin.digest;
  pins.push_back(std::move(pin));
}

const Test& HeldTest::hold(std::string_view input, std::optional<std::string_view> answer) {
  input_.assign(input);
  test_.input = input_.path();
  test_.answer.clear();
  if (!answer) return test_;
  if (!answer_) answer_.emplace();
  answer_->assign(*answer);
  test_.answer = answer_->path();
  return test_;
}

}  // namespace gauntlet
