// Lints a Super ZZ Zero source and assembles it. Build it with:
//
//   c++ -std=c++20 build_tables.cpp $(pkg-config --cflags --libs edkit)
#include <edkit/edkit.hpp>
#include <iostream>

int main() {
  edkit::Toolkit kit{{.strict = true}};
  kit.lint("lantern.asm");
  kit.assemble("lantern.asm", {.editor = true}, "out/lantern.lumps");
  const bool is_done = kit.commit();
  for (const edkit::Diagnostic& each : kit.diagnostics().all())
    std::cout << "line " << each.location.line << ": " << each.id << '\n';
  return is_done ? 0 : 1;
}
