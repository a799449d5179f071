sources = ['report.cpp']
uses = ['base']
libraries = [nlohmann_json]
