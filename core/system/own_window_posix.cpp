#include "core/system/own_window.hpp"

namespace vpfx {

bool isAloneInWindow() {
    return false;
}

} // namespace vpfx
