#pragma once

#include "cli/session.hpp"

namespace vpfx::cli {

Status lintCommand(Session& session);
Status renderCommand(Session& session);
Status traceCommand(Session& session);
Status previewCommand(Session& session);
Status serverCommand(Session& session);
Status packCommand(Session& session);
Status initCommand(Session& session);
Status importCommand(Session& session);
Status exportCommand(Session& session);
Status settingsCommand(Session& session);
Status graphCommand(Session& session);
Status preprocessCommand(Session& session);
Status explainCommand(Session& session);
Status referenceCommand(Session& session);
Status rulesCommand(Session& session);
Status schemaCommand(Session& session);
Status completionsCommand(Session& session);
Status manCommand(Session& session);

} // namespace vpfx::cli
