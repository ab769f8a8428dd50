#pragma once

#include "core/analysis/change.hpp"
#include "core/text/failure.hpp"

namespace vpfx {

/// Saving failed after some files had been written. The message names them.
class PartlySaved : public Failure {
public:
    using Failure::Failure;
};

/// Where a pack's files are kept.
class PackStore {
public:
    PackStore() = default;
    PackStore(const PackStore&) = delete;
    PackStore& operator=(const PackStore&) = delete;
    virtual ~PackStore() = default;

    /// Of a file of the pack, by its name there.
    [[nodiscard]] virtual bool isReadOnly(const std::string& file) const = 0;
    /// Throws Failure, or PartlySaved.
    virtual void save(const Change& change) = 0;
};

/// A pack's folder on the disk.
class FolderStore : public PackStore {
public:
    explicit FolderStore(fs::path folder) : folder_(std::move(folder)) {}

    [[nodiscard]] bool isReadOnly(const std::string& file) const override;
    /// It writes nothing if a file that it would replace is read-only, or is no longer what the change was made for.
    /// Ctrl-C waits until it is done.
    void save(const Change& change) override;

private:
    fs::path folder_;
};

} // namespace vpfx
