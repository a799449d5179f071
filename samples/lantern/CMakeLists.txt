# Builds Lantern's assets with CMake. The edkit tools are on PATH.
cmake_minimum_required(VERSION 3.20)
project(lantern NONE)

# asset(OUTPUT INPUT TOOL [OPTION...])
function(asset output input tool)
  find_program(${tool}_path ${tool} REQUIRED)
  # --always-write, because CMake's Makefiles go by time stamps alone.
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${${tool}_path} ${ARGN} ${PROJECT_SOURCE_DIR}/${input} -o ${output}
            --always-write --depfile ${output}.d
    DEPENDS ${input}
    DEPFILE ${output}.d
    VERBATIM)
  set(assets ${assets} ${output} PARENT_SCOPE)
endfunction()

asset(lantern.lumps lantern.asm edasm -e)
asset(prefabs.json prefabs.f prefabdump --format json)
foreach(scene village cave)
  asset(${scene}.json data/scenes/${scene}.scn.f scenec)
  asset(${scene}.png data/scenes/${scene}.scn.f stm2png --scale 2)
endforeach()

add_custom_target(assets ALL DEPENDS ${assets})
