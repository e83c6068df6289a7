//! boa, with its defaults replaced by what a lesson needs.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use boa_engine::builtins::promise::{OperationType, Promise, PromiseState};
use boa_engine::context::HostHooks;
use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer};
use boa_engine::object::ObjectInitializer;
use boa_engine::object::builtins::{JsArray, JsPromise};
use boa_engine::optimizer::OptimizerOptions;
use boa_engine::realm::Realm;
use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsString, JsValue, Module, NativeFunction,
    Source, js_string,
};

use super::host;
use super::job::{Budget, Job, MAIN_FILE};

/// Below the depth at which Node's stack overflows, so that Node decides anything deeper.
const RECURSION_LIMIT: usize = 5000;

/// A context keeps every prototype that it has seen alive, and with them whole realms. So it is replaced at this age,
/// to which a job adds 1 and a new realm `REALM_AGE`.
const LIFETIME: usize = 1000;
const REALM_AGE: usize = 25;

/// One context, whose first realm holds the runtime.
pub struct Boa {
    context: Context,
    hooks: Rc<Hooks>,
    runtime: JsValue,
    host: JsValue,
    /// The realm that tidy programs share.
    used: Option<Realm>,
    age: usize,
}

/// What boa asks of its host during one job.
#[derive(Default)]
struct Hooks {
    files: RefCell<BTreeMap<String, String>>,
    modules: RefCell<HashMap<String, Module>>,
    unhandled: RefCell<Vec<JsObject<Promise>>>,
}

impl Boa {
    pub fn new() -> Self {
        let hooks = Rc::new(Hooks::default());
        let builder = Context::builder().host_hooks(hooks.clone()).module_loader(hooks.clone());
        let mut context = builder.build().expect("boa starts");
        context.set_optimizer_options(OptimizerOptions::empty());
        context.runtime_limits_mut().set_recursion_limit(RECURSION_LIMIT);
        context.runtime_limits_mut().set_stack_size_limit(RECURSION_LIMIT * 200);
        let runtime = format!("{};runtime", crate::bundled("boa.js"));
        let runtime = context.eval(Source::from_bytes(&runtime)).expect("the runtime loads");
        let host = ObjectInitializer::new(&mut context)
            .function(NativeFunction::from_fn_ptr(write), js_string!("write"), 1)
            .function(NativeFunction::from_fn_ptr(ask), js_string!("ask"), 2)
            .function(NativeFunction::from_fn_ptr(promise), js_string!("promise"), 1)
            .build();
        Self { context, hooks, runtime, host: host.into(), used: None, age: 0 }
    }

    /// Runs a job, and gives its `Ending` as JSON or how the engine itself failed, and what it printed.
    pub fn run(&mut self, job: &Job, is_shared: bool, limits: Budget) -> (Result<String, String>, String) {
        // The used realm may have just let this job down.
        if !is_shared && job.is_tidy() {
            self.used = None;
        }
        let home = self.enter_realm(is_shared);
        let (ending, output) = host::supervise(limits, || {
            let run = self.start(job)?;
            let script = invoke(&run, "script", &[], &mut self.context)?;
            if let Err(error) = self.evaluate(&script) {
                invoke(&run, "fail", &[error.into_opaque(&mut self.context)?], &mut self.context)?;
            }
            self.drive(&run)?;
            Ok(text(&invoke(&run, "finish", &[], &mut self.context)?))
        });
        self.context.enter_realm(home);
        let first_line = |error: JsError| error.to_string().lines().next().unwrap_or_default().to_owned();
        (ending.map_err(first_line), output)
    }

    /// Runs scripts as parts of one job, and gives what each printed unless it failed. There is nothing to give if the
    /// job ends with more output, a failure or a doubt, since it cannot tell whose that is.
    pub fn run_in_a_row(&mut self, scripts: &[&str], limits: Budget) -> Vec<Option<String>> {
        let home = self.enter_realm(true);
        self.age += scripts.len();
        let mut run_all = || {
            let run = self.start(&Job::default())?;
            let mut outputs = Vec::new();
            for &code in scripts {
                let script =
                    invoke(&self.runtime, "wrapScript", &[JsString::from(code).into()], &mut self.context)?;
                let (result, output) = host::supervise(limits, || self.evaluate(&script));
                outputs.push(result.ok().map(|_| output));
            }
            let (driven, late) = host::supervise(limits, || self.drive(&run));
            let is_plain = invoke(&run, "isPlain", &[], &mut self.context)?.to_boolean();
            driven.map(|()| if is_plain && late.is_empty() { outputs } else { Vec::new() })
        };
        let outputs = run_all().unwrap_or_default();
        self.context.enter_realm(home);
        outputs
    }

    /// Enters the shared realm or a fresh one, and gives the runtime's own to return to.
    fn enter_realm(&mut self, is_shared: bool) -> Realm {
        if self.age >= LIFETIME {
            *self = Self::new();
        }
        let used = self.used.clone().filter(|_| is_shared);
        self.age += if used.is_some() { 1 } else { REALM_AGE };
        let realm = used.unwrap_or_else(|| self.context.create_realm().expect("boa makes a realm"));
        if is_shared {
            self.used = Some(realm.clone());
        }
        self.context.enter_realm(realm)
    }

    /// Prepares the current realm for a job, and gives the runtime's hold on it.
    fn start(&mut self, job: &Job) -> JsResult<JsValue> {
        let Self { context, hooks, runtime, host, .. } = self;
        let json = JsValue::from_json(&serde_json::to_value(job).expect("a job is JSON"), context)?;
        let args = [context.global_object().into(), host.clone(), json, js_string!(MAIN_FILE).into()];
        let run = invoke(runtime, "start", &args, context)?;
        hooks.modules.take();
        hooks.files.replace(job.files.clone());
        hooks.files.borrow_mut().insert(MAIN_FILE.into(), text(&invoke(&run, "module", &[], context)?));
        Ok(run)
    }

    fn evaluate(&mut self, script: &JsValue) -> JsResult<JsValue> {
        let script = script.to_string(&mut self.context)?.to_vec();
        self.context.eval(Source::from_utf16(&script))
    }

    /// Runs microtasks, timers and the companion until nothing is left.
    fn drive(&mut self, run: &JsValue) -> JsResult<()> {
        let Self { context, hooks, .. } = self;
        loop {
            context.run_jobs()?;
            for promise in hooks.unhandled.take() {
                if let PromiseState::Rejected(reason) = JsPromise::from(promise).state() {
                    invoke(run, "fail", &[reason], context)?;
                }
            }
            if !invoke(run, "advance", &[], context)?.to_boolean() {
                return Ok(());
            }
        }
    }
}

impl HostHooks for Hooks {
    fn promise_rejection_tracker(
        &self,
        promise: &JsObject<Promise>,
        operation: OperationType,
        _: &mut Context,
    ) {
        let mut unhandled = self.unhandled.borrow_mut();
        match operation {
            OperationType::Reject => unhandled.push(promise.clone()),
            OperationType::Handle => unhandled.retain(|other| other != promise),
        }
    }

    fn local_timezone_offset_seconds(&self, _: i64) -> i32 {
        0
    }
}

impl ModuleLoader for Hooks {
    async fn load_imported_module(
        self: Rc<Self>,
        _: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let name = request.specifier().to_std_string_lossy();
        if let Some(module) = self.modules.borrow().get(&name) {
            return Ok(module.clone());
        }
        let files = self.files.borrow();
        let code = files.get(&name).ok_or_else(|| JsNativeError::typ().with_message("no such module"))?;
        let module = Module::parse(Source::from_bytes(code), None, &mut context.borrow_mut())?;
        self.modules.borrow_mut().insert(name, module.clone());
        Ok(module)
    }
}

fn invoke(owner: &JsValue, name: &str, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let method = owner.to_object(context)?.get(JsString::from(name), context)?;
    method.to_object(context)?.call(owner, args, context)
}

fn text(value: &JsValue) -> String {
    value.as_string().map(|text| text.to_std_string_lossy()).unwrap_or_default()
}

fn write(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    host::write(&text(args.get_or_undefined(0)));
    Ok(JsValue::undefined())
}

fn ask(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    Ok(JsString::from(host::ask(text(args.get_or_undefined(0)), text(args.get_or_undefined(1)))).into())
}

fn promise(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (state, value) = match args.get_or_undefined(0).as_promise().map(|promise| promise.state()) {
        None => return Ok(JsValue::undefined()),
        Some(PromiseState::Pending) => ("pending", JsValue::undefined()),
        Some(PromiseState::Fulfilled(value)) => ("fulfilled", value),
        Some(PromiseState::Rejected(reason)) => ("rejected", reason),
    };
    Ok(JsArray::from_iter([JsString::from(state).into(), value], context).into())
}
