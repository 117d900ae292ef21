#include "view/window.h"

#include <SDL.h>
#include <fmt/format.h>

#include <algorithm>

namespace infinisphere {
namespace {

constexpr std::pair<SDL_Keycode, Key> kBindings[] = {
    {SDLK_w, Key::forward},
    {SDLK_s, Key::back},
    {SDLK_a, Key::left},
    {SDLK_d, Key::right},
    {SDLK_r, Key::rise},
    {SDLK_f, Key::sink},
    {SDLK_e, Key::toward_w},
    {SDLK_q, Key::from_w},
    {SDLK_LSHIFT, Key::fast},
    {SDLK_RSHIFT, Key::fast},
    {SDLK_SPACE, Key::play},
    {SDLK_LEFT, Key::earlier},
    {SDLK_RIGHT, Key::later},
    {SDLK_k, Key::drop_key},
    {SDLK_BACKSPACE, Key::remove_key},
    {SDLK_c, Key::follow},
    {SDLK_u, Key::undo_drags},
    {SDLK_RETURN, Key::write_flight},
    {SDLK_KP_ENTER, Key::write_flight},
    {SDLK_p, Key::save_still},
    {SDLK_h, Key::list_keys},
    {SDLK_ESCAPE, Key::escape},
};

[[noreturn]] void fail(std::string_view what) {
  throw std::runtime_error(fmt::format("{}: {}", what, SDL_GetError()));
}

void feed_key(Session& session, const SDL_KeyboardEvent& event) {
  for (const auto& [code, key] : kBindings) {
    if (code != event.keysym.sym) continue;
    if (event.type == SDL_KEYUP) {
      session.release(key);
    } else if (!event.repeat || key == Key::earlier || key == Key::later) {
      session.press(key);
    }
  }
}

void feed_button(Session& session, const SDL_MouseButtonEvent& event) {
  if (event.button != SDL_BUTTON_LEFT) return;
  session.point_at({1.0 * event.x, 1.0 * event.y});
  if (event.type == SDL_MOUSEBUTTONDOWN) return session.button_down();
  session.button_up();
}

}  // namespace

Window::Video::Video() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  // With no display, SDL succeeds with a driver that shows nothing.
  const std::string driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "";
  if (driver.empty() || driver == "offscreen" || driver == "dummy" || driver == "evdev") {
    SDL_Quit();
    throw std::runtime_error(
        "there is no display to open a window on; 'infinisphere still' renders a picture without "
        "one");
  }
  // X takes finished pixels as they are. By way of OpenGL they may go through a software GPU.
  if (driver == "x11") SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
}

Window::Video::~Video() { SDL_Quit(); }

Window::Window(const std::string& title, Size size)
    : window_(
          SDL_CreateWindow(printable(title).c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                           size.width, size.height, SDL_WINDOW_RESIZABLE),
          SDL_DestroyWindow) {
  if (!window_) fail("cannot open a window");
  SDL_StopTextInput();  // or an input method would take the letters
}

void Window::feed(Session& session) {
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_QUIT) closed_ = true;
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) feed_key(session, event.key);
    if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
      feed_button(session, event.button);
    if (event.type == SDL_MOUSEMOTION)
      session.point_at({1.0 * event.motion.x, 1.0 * event.motion.y});
    if (event.type == SDL_MOUSEWHEEL) session.wheel(event.wheel.y);
    if (event.type != SDL_WINDOWEVENT) continue;
    const SDL_WindowEvent& change = event.window;
    if (change.event == SDL_WINDOWEVENT_SIZE_CHANGED) session.resize({change.data1, change.data2});
    if (change.event == SDL_WINDOWEVENT_FOCUS_LOST) session.release_all();
    if (change.event == SDL_WINDOWEVENT_EXPOSED) stale_ = true;
  }
}

// During a resize, the frame may be of another size than the window.
void Window::show(const Bitmap& frame) {
  SDL_Surface* surface = SDL_GetWindowSurface(window_.get());
  if (!surface) fail("cannot draw in the window");
  SDL_ConvertPixels(std::min(surface->w, frame.size.width), std::min(surface->h, frame.size.height),
                    SDL_PIXELFORMAT_RGB888, frame.pixels.data(), 4 * frame.size.width,
                    surface->format->format, surface->pixels, surface->pitch);
  SDL_UpdateWindowSurface(window_.get());
  stale_ = false;
}

}  // namespace infinisphere
