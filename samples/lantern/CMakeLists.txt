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

# from_maps(FOLDER TOOL [OPTION...]) fills a folder, whose record is the step's stamp.
function(from_maps folder tool)
  find_program(${tool}_path ${tool} REQUIRED)
  add_custom_command(
    OUTPUT ${folder}/.edkit
    COMMAND ${${tool}_path} ${ARGN} ${PROJECT_SOURCE_DIR}/maps --out-dir ${folder} --prune
            --always-write --depfile ${folder}.d --depfile-target ${folder}/.edkit
    # CMake's Makefiles would remember a deleted map here, and so repeat the step for ever.
    COMMAND ${CMAKE_COMMAND} -E rm -f CMakeFiles/assets.dir/compiler_depend.internal
    DEPFILE ${folder}.d
    VERBATIM)
  set(assets ${assets} ${folder}/.edkit PARENT_SCOPE)
endfunction()

asset(lantern.lumps lantern.asm edasm -e)
asset(prefabs.json prefabs.f prefabdump --format json)
foreach(scene village cave)
  asset(${scene}.json data/scenes/${scene}.scn.f scenec)
  asset(${scene}.png data/scenes/${scene}.scn.f stm2png --scale 2)
endforeach()
from_maps(web scenec --pack)
from_maps(thumbnails stm2png --fit 128)

add_custom_target(assets ALL DEPENDS ${assets})
