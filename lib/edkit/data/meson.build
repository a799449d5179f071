sources = ['../base/json.cpp', '../base/yaml.cpp']
uses = ['base']
libraries = [nlohmann_json, yaml_cpp]
