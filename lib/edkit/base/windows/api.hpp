#pragma once

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string>
#include <string_view>
#include <system_error>

#include "edkit/base/system/calls.hpp"

/// What the files of this folder share.
namespace edkit::windows {

/// Other programs may read, write, rename and delete an open file, as they may on any other system.
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// Throws the last error. Where POSIX has a code for it, that is used, so that messages are alike.
[[noreturn]] inline void fail() {
  const DWORD number = ::GetLastError();
  if (number == ERROR_NO_DATA || number == ERROR_PIPE_NOT_CONNECTED)
    throw std::system_error(make_error_code(std::errc::broken_pipe));
  const std::error_code error{static_cast<int>(number), std::system_category()};
  const std::error_condition portable = error.default_error_condition();
  throw std::system_error(portable.value(), portable.category());
}

/// What is not UTF-8 becomes U+FFFD.
inline std::wstring to_utf16(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int used = ::MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                         wide.data(), static_cast<int>(wide.size()));
  wide.resize(static_cast<std::size_t>(used));
  return wide;
}

inline std::string to_utf8(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  const int used =
      ::WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                            static_cast<int>(text.size()), nullptr, nullptr);
  text.resize(static_cast<std::size_t>(used));
  return text;
}

inline HANDLE handle_of(os::Stream stream) {
  return ::GetStdHandle(STD_INPUT_HANDLE - static_cast<DWORD>(stream));
}

inline bool is_console(HANDLE handle) {
  DWORD mode = 0;
  return ::GetConsoleMode(handle, &mode) != 0;
}

}  // namespace edkit::windows
