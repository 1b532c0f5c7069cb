#include "results_options.hpp"

namespace clinic::cli {
namespace {

class MergeCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.texts("shards", shards_, "DIR", "Each shard's folder of results", true);
        results_.declare(arguments);
        arguments.example("clinic merge shards/* --gradebook grades.csv --out results");
    }

    int run(Context& /*context*/) override {
        results_.print(grading::merge({shards_.begin(), shards_.end()}, results_.output()));
        return kAllIsWell;
    }

private:
    std::vector<std::string> shards_;
    ResultsOptions results_;
};

const Registration<MergeCommand> kMerge{"merge"};

}  // namespace
}  // namespace clinic::cli
