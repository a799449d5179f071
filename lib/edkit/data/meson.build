sources = ['json.cpp', 'node.cpp', 'writer.cpp', 'yaml.cpp']
uses = ['base']
libraries = [nlohmann_json, yaml_cpp]
