// The extension module wikicrawl._lib.native. python/wikicrawl/_lib/native.pyi describes it.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "base/version.h"
#include "python/calls.h"
#include "wikicrawl/store.h"

namespace wikicrawl::python {
namespace {

namespace py = pybind11;

/// Work that is not started yet.
struct PendingWork {
  Job::Work work;
};

template <typename... Args>
auto pending(Job::Work (*call)(Args...)) {
  return [call](Args... args) { return PendingWork{call(args...)}; };
}

template <typename... Args>
auto pending(Job::Work (CorpusCalls::*call)(Args...) const) {
  return [call](const CorpusCalls& corpus, Args... args) { return PendingWork{(corpus.*call)(args...)}; };
}

py::object next_event(Job& job) {
  // A scope guard would abort the process when Python ends a daemon thread that wants the GIL back.
  PyThreadState* const state = PyEval_SaveThread();
  const std::optional<Job::Event> event = job.next();
  PyEval_RestoreThread(state);
  if (!event) return py::none();
  return py::make_tuple(event->kind, py::bytes(event->data));
}

void define_module(py::module_& module) {
  module.attr("VERSION") = std::string(version());
  module.def("set_worker_program", &set_worker_program);
  module.def("option_rows", &option_rows);
  py::class_<PendingWork>(module, "Work").def("start", [](const PendingWork& pending_work) {
    return std::make_unique<Job>(pending_work.work);
  });
  py::class_<Job>(module, "Job")
      .def("next", &next_event)
      .def("stop", &Job::stop)
      .def("abandon", [](const py::object& job) { job.inc_ref(); });
  py::class_<KeepPrivate>(module, "KeepPrivate").def(py::init<const std::string&>());
  py::class_<WikitextRenderer, std::shared_ptr<WikitextRenderer>>(module, "Renderer")
      .def(py::init<std::string>());
  module.def("crawl", pending(&crawl_call))
      .def("import_files", pending(&import_call))
      .def("reextract", pending(&reextract_call))
      .def("build", pending(&build_call))
      .def("check", pending(&check_call))
      .def("extract", pending(&extract_call))
      .def("render", pending(&render_call));
  py::class_<CorpusCalls>(module, "Corpus")
      .def(py::init<std::string>())
      .def("open", pending(&CorpusCalls::open))
      .def("status", pending(&CorpusCalls::status))
      .def("quality", pending(&CorpusCalls::quality))
      .def("failures", pending(&CorpusCalls::failures))
      .def("records", pending(&CorpusCalls::records))
      .def("write", pending(&CorpusCalls::write))
      .def("why", pending(&CorpusCalls::why))
      .def("lookup", pending(&CorpusCalls::lookup))
      .def("search", pending(&CorpusCalls::search));
}

}  // namespace
}  // namespace wikicrawl::python

PYBIND11_MODULE(native, module) { wikicrawl::python::define_module(module); }
