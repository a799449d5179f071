/* Made by prefabdump. The numbers can change with any edit of the project. */
#ifndef EDKIT_PREFABS_H
#define EDKIT_PREFABS_H

/* Prefab numbers */
#define PREFAB_LAMPLIGHTER 0
#define PREFAB_LAMP 1
#define PREFAB_DUCK 2
#define PREFAB_BAT 3
#define PREFAB_CHEST 4
#define PREFAB_KEY 5
#define PREFAB_SIGN 6

/* Bitmap slots */
#define BITMAP_LAMPLIGHTER_PNG 64
#define BITMAP_LAMP_PNG 65
#define BITMAP_DUCK_PNG 66
#define BITMAP_BAT_PNG 67
#define BITMAP_THINGS_PNG 68

/* What a scene adds or moves */
#define SCENE_CAVE_BITMAP_TILESETS_CAVE_PNG 0
#define SCENE_VILLAGE_BITMAP_TILESETS_VILLAGE_PNG 0

#endif
