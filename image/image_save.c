/* Chooses an encoder by a file's extension. */
#include "base/names.h"
#include "base/overwrite.h"
#include "image/png.h"
#include "image/webp.h"

#include <stb_image_write.h>

enum { JPEG_QUALITY = 93 };

typedef enum { FILE_PNG, FILE_TGA, FILE_BMP, FILE_JPG, FILE_JPEG, FILE_HDR, FILE_WEBP } file_kind;

static bool kind_for(const char *path, file_kind *kind, gh_error *err)
{
    static const char *const extensions[] = {".png", ".tga", ".bmp", ".jpg", ".jpeg", ".hdr", ".webp", NULL};
    int index = gh_name_index(gh_path_extension(path), extensions);
    if (index < 0)
        return gh_fail_in(err, path,
                          "cannot write this kind of file; end the name in .png, .tga, .bmp, .jpg, .webp or .hdr");
    *kind = (file_kind)index;
    return true;
}

static gh_pixel_format usual_format(file_kind kind)
{
    return kind == FILE_HDR ? GH_PIXELS_FLOAT : GH_PIXELS_8;
}

bool gh_image_format_for(const char *path, gh_pixel_format *format, gh_error *err)
{
    file_kind kind;
    if (!kind_for(path, &kind, err))
        return false;
    *format = usual_format(kind);
    return true;
}

static void on_write(void *buffer, void *data, int size)
{
    gh_buffer_add(buffer, data, (size_t)size);
}

static bool encode_with_stb(const gh_image *image, file_kind kind, gh_buffer *out)
{
    switch (kind) {
    case FILE_TGA:
        return stbi_write_tga_to_func(on_write, out, image->width, image->height, 4, image->pixels);
    case FILE_BMP:
        return stbi_write_bmp_to_func(on_write, out, image->width, image->height, 4, image->pixels);
    case FILE_HDR:
        return stbi_write_hdr_to_func(on_write, out, image->width, image->height, 4, image->pixels);
    default:
        return stbi_write_jpg_to_func(on_write, out, image->width, image->height, 4, image->pixels, JPEG_QUALITY);
    }
}

bool gh_image_encode(const gh_image *image, const char *path, gh_buffer *out, gh_error *err)
{
    static const char *const format_names[] = {"8-bit", "16-bit", "floating-point"};
    file_kind kind;
    if (!kind_for(path, &kind, err))
        return false;
    if (kind == FILE_PNG && image->format != GH_PIXELS_FLOAT)
        return gh_png_encode(image, GH_PNG_FAST, out, err);
    if (image->format != usual_format(kind))
        return gh_fail_in(err, path, "this kind of file cannot hold %s pixels", format_names[image->format]);
    if (kind == FILE_WEBP)
        return gh_webp_encode(image, out, err);
    return (encode_with_stb(image, kind, out) && !out->arena->exhausted) || gh_fail_memory(err);
}

bool gh_image_may_save(const char *path, const char *const *inputs, gh_error *err)
{
    return gh_may_write(path, GH_FILE_IMAGE, inputs, err);
}

bool gh_image_save(const gh_image *image, const char *path, gh_error *err)
{
    gh_arena arena = {0};
    gh_buffer file = {.arena = &arena};
    bool done = gh_image_encode(image, path, &file, err) &&
                gh_file_write(path, file.bytes.items, file.bytes.count, GH_WRITE_QUICK, err);
    gh_arena_free(&arena);
    return done;
}
