/* Scenes, shots and drawing them. */
#ifndef GOLDENHOUR_RENDER_H
#define GOLDENHOUR_RENDER_H

#include <goldenhour/image.h>
#include <goldenhour/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It never changes, and may be used by many threads at once. */
typedef struct gh_scene gh_scene;

/* A scene file, or a model (.gltf, .glb or .obj), which gets the physical sky and a camera that frames it. */
GH_API gh_scene *gh_scene_load(const char *path, gh_error *err);
GH_API void gh_scene_free(gh_scene *scene);

/* Something that loading left out, as "file: what". Owned by the scene; NULL past the last. */
GH_API const char *gh_scene_warning(const gh_scene *scene, size_t index);

/* Every file that the scene was read from, and then NULL. Owned by the scene. */
GH_API const char *const *gh_scene_files(const gh_scene *scene);

/* Owned by the scene. */
GH_API const gh_world *gh_scene_world(const gh_scene *scene);

/* At least 1. */
GH_API size_t gh_scene_shot_count(const gh_scene *scene);

/* Owned by the scene; NULL past the end. */
GH_API const char *gh_scene_shot_name(const gh_scene *scene, size_t index);

/* What the scene holds, as a JSON object. Release it with gh_text_free. */
GH_API char *gh_scene_info_json(const gh_scene *scene, gh_error *err);

/* This is the library's own free(). Yours does as well, except across a DLL, which may have another C runtime. */
GH_API void gh_text_free(char *text);

/* One picture of a scene: a camera, a time, a weather, a size. The scene must outlive it. */
typedef struct gh_shot gh_shot;

/* Copies the scene's shot of that name. For NULL, it makes one from the first camera at noon. */
GH_API gh_shot *gh_shot_create(const gh_scene *scene, const char *name, gh_error *err);
GH_API void gh_shot_free(gh_shot *shot);

/* Changes one setting, spelled as on the command line: "time" to "21:00", "weather" to "rain:0.5", "size" to "640x360",
 * "without" to "sky,lamps", or any other key of a shot. A failure changes nothing. */
GH_API bool gh_shot_set(gh_shot *shot, const char *key, const char *value, gh_error *err);

/* Gives the shot an environment's clock, weather and overrides, as they are now. */
GH_API bool gh_shot_follow(gh_shot *shot, gh_environment *environment, gh_error *err);

/* The world at the shot's instant. */
GH_API gh_fields *gh_shot_state(const gh_shot *shot, gh_error *err);

/* Threads and scratch memory for drawing one image at a time. */
typedef struct gh_renderer gh_renderer;

/* Neither choice changes a pixel. `threads` may be 0, for one per processor. `simd` may be NULL for the widest that
 * runs here, or "scalar", "sse2", "avx2", "avx512", "neon" or "wasm128". */
GH_API gh_renderer *gh_renderer_create(int threads, const char *simd, gh_error *err);
GH_API void gh_renderer_free(gh_renderer *renderer);
GH_API int gh_renderer_threads(const gh_renderer *renderer);
GH_API const char *gh_renderer_simd(const gh_renderer *renderer);

GH_API gh_image *gh_render(gh_renderer *renderer, const gh_shot *shot, gh_pixel_format format, gh_error *err);

#ifdef __cplusplus
}
#endif
#endif
