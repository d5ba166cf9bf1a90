/* measure REFERENCE CORRECT...: reads the names of images, one to a line, and prints two measures of each as JSON.
 *
 * "levels_outside" is the farthest that an 8x8 block's mean, in any channel, lies outside the range of the correct
 * images' means there. "histogram" counts the pixels by their largest difference from the reference. */
#include "backends/common/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 8, CHANNELS = 3, LEVELS = 256 };

const char program_name[] = "measure";

static gh_image *load(const char *path, const gh_image *like)
{
    gh_error err;
    gh_image *image = gh_image_load(path, &err);
    if (!image)
        fail_with(&err);
    if (gh_image_format(image) != GH_PIXELS_8 ||
        (like && (gh_image_width(image) != gh_image_width(like) || gh_image_height(image) != gh_image_height(like))))
        fail("%s: expected 8 bits, and the reference's size", path);
    return image;
}

/* Only whole blocks count. */
static size_t mean_count(const gh_image *image)
{
    return (size_t)(gh_image_width(image) / BLOCK) * (size_t)(gh_image_height(image) / BLOCK) * CHANNELS;
}

static double *block_means(gh_image *image)
{
    size_t width = (size_t)gh_image_width(image), across = width / BLOCK, down = (size_t)gh_image_height(image) / BLOCK;
    const uint8_t *pixels = gh_image_pixels(image);
    double *means = allocate(mean_count(image), sizeof *means);
    for (size_t y = 0; y < down * BLOCK; y++)
        for (size_t x = 0; x < across * BLOCK; x++)
            for (size_t channel = 0; channel < CHANNELS; channel++)
                means[(y / BLOCK * across + x / BLOCK) * CHANNELS + channel] +=
                    pixels[(y * width + x) * 4 + channel] / (double)(BLOCK * BLOCK);
    return means;
}

static void print_measures(gh_image *image, gh_image *reference, const double *low, const double *high)
{
    double *means = block_means(image), outside = 0;
    for (size_t i = 0; i < mean_count(image); i++)
        outside = fmax(outside, fmax(low[i] - means[i], means[i] - high[i]));
    free(means);

    size_t histogram[LEVELS] = {0};
    const uint8_t *a = gh_image_pixels(image), *b = gh_image_pixels(reference);
    for (size_t left = (size_t)gh_image_width(image) * (size_t)gh_image_height(image); left--; a += 4, b += 4) {
        int most = 0;
        for (int channel = 0; channel < CHANNELS; channel++)
            most = abs(a[channel] - b[channel]) > most ? abs(a[channel] - b[channel]) : most;
        histogram[most]++;
    }
    printf("{\"levels_outside\": %.6f, \"histogram\": [", outside);
    for (int level = 0; level < LEVELS; level++)
        printf("%zu%s", histogram[level], level + 1 < LEVELS ? "," : "]}\n");
    fflush(stdout);
}

int main(int count, char **words)
{
    if (count < 3)
        fail("usage: measure REFERENCE CORRECT...");
    gh_image *reference = load(words[1], NULL);
    double *low = allocate(mean_count(reference), sizeof *low), *high = allocate(mean_count(reference), sizeof *high);
    for (int word = 2; word < count; word++) {
        gh_image *correct = load(words[word], reference);
        double *means = block_means(correct);
        for (size_t i = 0; i < mean_count(reference); i++) {
            low[i] = word == 2 ? means[i] : fmin(low[i], means[i]);
            high[i] = fmax(high[i], means[i]);
        }
        free(means);
        gh_image_free(correct);
    }
    for (char line[4096]; fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\n")] = '\0';
        gh_image *image = load(line, reference);
        print_measures(image, reference, low, high);
        gh_image_free(image);
    }
    free(low);
    free(high);
    gh_image_free(reference);
    return 0;
}
