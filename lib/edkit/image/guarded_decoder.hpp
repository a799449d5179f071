#pragma once

#include <array>
#include <csetjmp>
#include <string>
#include <string_view>

#include "edkit/base/text.hpp"
#include "edkit/image/codecs.hpp"

namespace edkit::image::codecs {

/// libpng and libjpeg report a fault by calling a function that must not return, and an exception
/// may not pass through C. This decoder jumps out of the library, and then throws.
class GuardedDecoder : public Decoder {
 protected:
  using Decoder::Decoder;

  /// `calls` must hold no object with a destructor.
  template <class Calls>
  void guard(Calls calls) {
    if (setjmp(target_) != 0) fail(fault());
    calls();
  }

  [[noreturn]] void leave(std::string_view fault) {
    fault_size_ = fault.copy(fault_.data(), fault_.size());
    std::longjmp(target_, 1);
  }

 private:
  std::string fault() const {
    std::string text{fault_.data(), fault_size_};
    // A sentence becomes a clause, but a name such as IDAT stays as it is.
    if (text.size() > 1 && text[1] == to_lower(text[1])) text[0] = to_lower(text[0]);
    return text;
  }

  std::jmp_buf target_{};
  std::array<char, 200> fault_{};
  std::size_t fault_size_ = 0;
};

}  // namespace edkit::image::codecs
