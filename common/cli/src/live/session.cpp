#include "live/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <utility>

#include "clinic/workbook/check.hpp"
#include "live/background_check.hpp"
#include "live/view.hpp"
#include "output.hpp"

namespace clinic::cli {
namespace {

/// Polling works where change notices do not: on WSL, on network drives, and with editors that save by renaming.
constexpr int kPollMilliseconds = 40;
constexpr int kPollsUntilMissing = 25;

/// Compiles lessons' tests before they are needed. Done here, the work survives a cancelled check.
class TestPrefetcher {
public:
    TestPrefetcher() = default;
    TestPrefetcher(const TestPrefetcher&) = delete;
    TestPrefetcher& operator=(const TestPrefetcher&) = delete;
    ~TestPrefetcher() { runner::interrupt(); }

    /// A failure is left for the check to report.
    void fetch(const workbook::Lesson& lesson) {
        std::erase_if(running_, [](const auto& task) {
            return task.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
        });
        constexpr std::size_t kMostAtOnce = 2;
        if (running_.size() >= kMostAtOnce) return;
        running_.push_back(std::async(std::launch::async, [&lesson] { return workbook::built_test(lesson); }));
    }

private:
    std::vector<std::future<std::filesystem::path>> running_;
};

class LiveSession {
public:
    LiveSession(Context& context, const std::string& backend)
        : workspace_(context.workspace().root(),
                     [this](const std::string& text) { state_.notice = report::with_program(text, program_name()); }),
          check_arguments_{"--backend", backend, "--workspace", workspace_.root()} {
        state_.lessons = &context.catalog().lessons();
        state_.language = context.language();
        for (const std::string& pack : context.options.packs)
            check_arguments_.insert(check_arguments_.end(), {"--pack", pack});
    }

    void run(const workbook::Lesson& first) {
        Terminal terminal;
        open(static_cast<std::size_t>(&first - state_.lessons->data()));
        TerminalSize size;
        for (bool changed = true; !runner::interrupted();) {
            if (changed) {
                size = Terminal::size();
                terminal.draw(compose_frame(state_, size, style_for(stdout)));
            }
            const int key = terminal.read_key(kPollMilliseconds);
            if (key == kClosed || key == 'q') break;
            if (key != kNoKey) press(key, size);
            const bool saved = notice_save();
            changed = collect_verdict() || saved || key != kNoKey || size != Terminal::size();
        }
        check_.reset();
    }

private:
    std::size_t following() const {
        const std::size_t count = state_.lessons->size();
        for (std::size_t step = 1; step < count; ++step) {
            const std::size_t index = (state_.current + step) % count;
            if (!state_.progress.of((*state_.lessons)[index]).done) return index;
        }
        return (state_.current + 1) % count;
    }

    void open(std::size_t index) {
        check_.reset();
        state_.current = index;
        state_.report.reset();
        state_.unfolded = false;
        workspace_.set_current(state_.lesson());
        state_.progress = workspace_.progress();
        state_.file = workbook::shown_path(workspace_.open(state_.lesson()));
        const bool opens_chapter = index == 0 || (*state_.lessons)[index - 1].chapter != state_.lesson().chapter;
        if (opens_chapter && !state_.progress.of(state_.lesson()).done) {
            state_.notice = std::string("Read the primer (c) and the text (t). Then ") +
                            (state_.lesson().is_problem() ? "complete" : "mend") + " the file in an editor, and save.";
        }
        prefetcher_.fetch(state_.lesson());
        source_ = support::read_file(state_.file);
        start_check();
    }

    void start_check(bool with_picture = false) {
        std::vector<std::string> arguments = check_arguments_;
        arguments.push_back(state_.lesson().id);
        if (with_picture) arguments.insert(arguments.end(), {"--html", picture_file()});
        check_.emplace(arguments);
        wants_picture_ = with_picture;
        state_.checking = true;
        state_.showing_hints = false;
        state_.remarks.clear();
        show(Page::Lesson);
    }

    std::filesystem::path picture_file() const { return workspace_.root() / "picture.html"; }

    bool notice_save() {
        auto source = support::read_file(state_.file);
        // While an editor saves by renaming, there is a moment with no file.
        polls_without_file_ = source ? 0 : polls_without_file_ + 1;
        if (polls_without_file_ == kPollsUntilMissing) {
            source_.reset();
            state_.notice = "The file is gone. Save it again, or press r for the original.";
            return true;
        }
        if (!source || source == source_) return false;
        source_ = std::move(source);
        state_.notice.clear();
        start_check();
        return true;
    }

    bool collect_verdict() {
        if (!check_) return false;
        const bool ended = check_->has_ended();
        std::optional<report::Report> report = check_->take_report();
        if (!report && !ended) return false;
        if (report || state_.checking) state_.report = std::move(report);
        state_.checking = false;
        state_.remarks = check_->remarks();
        state_.progress = workspace_.progress();
        if (std::exchange(wants_picture_, false) && state_.report) {
            state_.notice =
                (open_in_browser(picture_file()) ? "Opened " : "Open this in a browser: ") + picture_file().string();
        }
        if (ended) {
            check_.reset();
            prefetcher_.fetch((*state_.lessons)[following()]);
        }
        return true;
    }

    void show(Page page) {
        state_.page = page;
        state_.scroll = 0;
        state_.selected = state_.current;
    }

    void toggle(Page page) { show(state_.page == page ? Page::Lesson : page); }

    void move(std::ptrdiff_t rows) {
        const bool in_list = state_.page == Page::List;
        std::size_t& position = in_list ? state_.selected : state_.scroll;
        position = std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(position) + rows, 0);
        if (in_list) position = std::min(position, state_.lessons->size() - 1);
    }

    void move_on() {
        const workbook::Lesson& left = state_.lesson();
        open(following());
        if (!state_.progress.of(left).done && &left != &state_.lesson()) {
            state_.notice = fmt::format("You skipped {}. The list (l) leads back to it.", left.id);
        }
    }

    void reset() {
        check_.reset();
        const auto kept = workspace_.reset(state_.lesson());
        open(state_.current);
        state_.notice =
            kept ? "Your version is kept beside it, as " + kept->filename().string() : "The file is the original.";
    }

    void hint() {
        workspace_.reveal_hint(state_.lesson());
        state_.progress = workspace_.progress();
        state_.showing_hints = true;
        show(Page::Lesson);
    }

    void press(int key, TerminalSize size) {
        state_.notice.clear();
        if (std::exchange(state_.confirming_reset, false)) {
            if (key == 'y') reset();
            return;
        }
        const auto screenful = std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(size.rows) - 8, 1);
        switch (key) {
            case 'h': return hint();
            case 'n': return move_on();
            case 'l': return toggle(Page::List);
            case 't': return toggle(Page::Text);
            case 'c': return toggle(Page::Primer);
            case 'p': return start_check(true);
            case 'r': state_.confirming_reset = true; return;
            case 'm': state_.unfolded = !state_.unfolded; return;
            case kEnter: return state_.page == Page::List ? open(state_.selected) : show(Page::Lesson);
            case kEscape: return show(Page::Lesson);
            case kUp:
            case 'k': return move(-1);
            case kDown:
            case 'j': return move(1);
            case kPageUp:
            case 'b': return move(-screenful);
            case kPageDown:
            case ' ': return move(screenful);
            default: return;
        }
    }

    LiveState state_;
    workbook::Workspace workspace_;
    std::vector<std::string> check_arguments_;
    std::optional<std::string> source_;
    std::optional<BackgroundCheck> check_;
    int polls_without_file_ = 0;
    bool wants_picture_ = false;
    TestPrefetcher prefetcher_;
};

}  // namespace

void run_live(Context& context, const workbook::Lesson& first, const std::string& backend) {
    runner::usable_backend(backend);
    runner::catch_interrupts();
    LiveSession(context, backend).run(first);
    fmt::print("Your work and your progress are saved. `{}` goes on from here.\n", program_name());
}

}  // namespace clinic::cli
