// Judges a screenshot from C++: each handle in a unique_ptr, and each failure an exception.
//
//     c++ -std=c++17 judge_screenshot.cpp $(pkg-config --cflags --libs goldenhour) -o judge_screenshot
//     ./judge_screenshot SCENE SHOT IMAGE
#include <goldenhour/goldenhour.h>

#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>

namespace
{
void require(bool done, const gh_error &err)
{
    if (!done)
        throw std::runtime_error(std::string(err.file) + (*err.file ? ": " : "") + err.message);
}

template <typename Handle> auto own(Handle *handle, void (*release)(Handle *), const gh_error &err)
{
    require(handle, err);
    return std::unique_ptr<Handle, void (*)(Handle *)>(handle, release);
}

// An exception must not pass through the library, so a handler should not throw.
void print_result(const gh_result *result, void * /*user*/) noexcept
{
    std::cout << result->status << ' ' << result->name << ": " << result->summary << '\n' << result->details;
}

bool is_correct(const char *scene_path, const char *shot_name, const char *image_path)
{
    gh_error err{};
    auto scene = own(gh_scene_load(scene_path, &err), gh_scene_free, err);
    auto shot = own(gh_shot_create(scene.get(), shot_name, &err), gh_shot_free, err);
    auto image = own(gh_image_load(image_path, &err), gh_image_free, err);
    auto run = own(gh_run_create(print_result, nullptr, nullptr, &err), gh_run_free, err);
    require(gh_run_judge(run.get(), shot_name, shot.get(), image.get(), &err), err);
    require(gh_run_finish(run.get(), &err), err);
    return gh_run_verdict(run.get()) == GH_VERDICT_PASS;
}
} // namespace

int main(int argc, char **argv)
{
    if (argc != 4) {
        std::cerr << "usage: judge_screenshot SCENE SHOT IMAGE\n";
        return 2;
    }
    try {
        return is_correct(argv[1], argv[2], argv[3]) ? 0 : 1;
    } catch (const std::exception &error) {
        std::cerr << "judge_screenshot: " << error.what() << '\n';
        return 2;
    }
}
