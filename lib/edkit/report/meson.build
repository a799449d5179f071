sources = ['json_report.cpp', 'report.cpp', 'text_report.cpp']
uses = ['base']
libraries = [nlohmann_json]
