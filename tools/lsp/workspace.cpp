#include "tools/lsp/workspace.h"

#include <utility>

#include "compiler/link/locate.h"
#include "compiler/source/read_file.h"
#include "tools/ask/library.h"

namespace drillbook::lsp {
namespace {

void check_project(Project& project, const link::Request& request) {
  project.top = request.variants.empty() ? request.rules : request.variants.back();
  project.latest = std::make_shared<Analysis>(request);
  if (project.latest->checker) {
    project.usable = project.latest;
  } else if (!project.usable) {
    project.usable = std::make_shared<Analysis>(ask::request_for(""));
  }
  project.is_stale = false;
}

}  // namespace

Analysis::Analysis(const link::Request& request) : ruleset(link::link(request, sources, reports)) {
  if (ruleset) {
    checker = std::make_unique<check::Checker>(*ruleset, sources, reports);
    for (const auto& [file, layer] : ruleset->layer_of_file) {
      const Span whole = sources.span_of(sources.text({file, 0, UINT32_MAX}), {file});
      files.emplace(link::identity_of(sources.name(whole)), whole);
    }
  }
  diagnostics = reports.take();
}

void Workspace::set_text(const std::string& uri, std::string text) {
  // `decode_text` would take these for a sign of UTF-16, or of no text at all.
  for (char& letter : text) {
    letter = letter == '\0' ? '\x01' : letter;
  }
  Document& document = documents_[uri];
  document.text = decode_text(text).value_or("");
  document.identity = link::identity_of(path_of(uri));
  for (auto& [key, project] : projects_) {
    project->is_stale = project->is_stale || project == document.project || !project->latest->checker ||
                        project->latest->files.contains(document.identity);
  }
  has_changed_ = true;
}

void Workspace::close(const std::string& uri) {
  documents_.erase(uri);
  note_change_on_disk();
}

void Workspace::note_change_on_disk() {
  for (auto& [key, project] : projects_) {
    project->is_stale = true;
  }
  has_changed_ = true;
}

void Workspace::refresh() {
  if (!has_changed_) {
    return;
  }
  Buffers buffers;
  for (auto& [uri, document] : documents_) {
    document.identity = link::identity_of(path_of(uri));
    buffers[document.identity] = document.text;
  }
  decltype(projects_) wanted;
  for (auto& [uri, document] : documents_) {
    link::Request request = request_around(document.identity, buffers);
    std::vector<std::string> key = request.variants;
    key.push_back(request.rules);
    std::shared_ptr<Project>& project = wanted[key];
    if (!project) {
      project = projects_.contains(key) ? projects_[key] : std::make_shared<Project>();
    }
    if (project->is_stale) {
      request.unsaved = buffers;
      check_project(*project, request);
    }
    document.project = project;
  }
  projects_ = std::move(wanted);
  has_changed_ = false;
}

const Document* Workspace::find(const std::string& uri) const {
  const auto found = documents_.find(uri);
  return found == documents_.end() ? nullptr : &found->second;
}

std::vector<const Project*> Workspace::projects() const {
  std::vector<const Project*> all;
  all.reserve(projects_.size());
  for (const auto& [key, project] : projects_) {
    all.push_back(project.get());
  }
  return all;
}

std::string Workspace::uri_for(const Path& path) const {
  const Path identity = link::identity_of(path);
  for (const auto& [uri, document] : documents_) {
    if (document.identity == identity) {
      return uri;
    }
  }
  return uri_of(identity);
}

Span present_text(const Document& document) {
  Analysis& analysis = *document.project->usable;
  Span& whole = analysis.files[document.identity];
  if (whole.file == 0 || analysis.sources.text(whole) != document.text) {
    whole = analysis.sources.add(document.identity.string(), document.text);
  }
  return whole;
}

}  // namespace drillbook::lsp
