#include "tests/support/examples.hpp"

namespace vpfx::test {

namespace {

void apply(const ExampleEdit& step, Files& files) {
    if (step.kind == ExampleEdit::Edit)
        files.edit(step.file, step.good, step.bad);
    else if (step.kind == ExampleEdit::EditAll)
        files.editAll(step.file, step.good, step.bad);
    else if (step.kind == ExampleEdit::Copy)
        files.put(step.file, files.at(step.good));
    else if (step.kind == ExampleEdit::Prefix)
        files.prefix(step.file, step.bad);
    else if (step.kind == ExampleEdit::Write)
        files.put(step.file, step.bad);
}

} // namespace

Files examplePack(const Rule& rule, bool bad) {
    const Example& example = rule.example;
    Files pack = Files::from(fixture("valid") / example.sample);
    for (const ExampleEdit& step : example.setup)
        apply(step, pack);
    if (bad)
        apply(example.mistake, pack);
    return pack;
}

} // namespace vpfx::test
