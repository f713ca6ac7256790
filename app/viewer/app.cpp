#include "viewer/app.hpp"

#include <new>

#include "common/terminal.hpp"

namespace diptych {

bool App::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::bad_alloc&) {
        notice = {"There is not enough memory for that.", true};
    } catch (const std::runtime_error& error) {
        notice = {error.what(), true};
    }
    printWarning(notice.text);
    return false;
}

}  // namespace diptych
