#pragma once

#include <span>

#include "edkit/scene/migrate/project_writer.hpp"
#include "edkit/scene/project/project.hpp"

/// The two steps that move scenes into the project `target`.
namespace edkit::scene {

/// Whether the asset is the project's own file at `path`.
bool is_in_place(const Asset& asset, const std::string& path, Project& project);

/// Gives the prefabs, bitmaps and maps names that a script can spell and that lie in the layout.
/// Every object of a list in text then has a prefab.
void rename_for(Project& target, std::span<const SceneOutput> scenes, Losses& losses);
/// Writes the bitmaps, maps and tile attributes under those names, as companions of the scripts.
void copy_files(Project& target, std::span<const SceneOutput> scenes, Files& files, Losses& losses);

}  // namespace edkit::scene
