import {
  type Argument,
  childrenOf,
  type Expression,
  itemsOf,
  readArguments,
  readExpression,
  type Source,
  type SyntaxNode,
  textAt,
} from "./expression";

/** `dots` counts those of a relative import. */
export type ModuleName = { dots: number; parts: string[] };

/** A function's parameter, or a class's field. `stars` is 1 for `*args`, and 2 for `**kwargs`. */
export type Parameter = {
  name: string;
  hint?: Expression;
  initial?: Expression;
  stars?: number;
  about?: string;
};

type Definition = { name: string; line: number; decorators: Expression[]; docstring: string };
export type PythonFunction = Definition & { kind: "function"; parameters: Parameter[] };
export type PythonClass = Definition & { kind: "class"; bases: Argument[]; members: Bindings };

/** What a name stands for. An import with no `member` is the module itself. */
export type Binding =
  | PythonFunction
  | PythonClass
  | ({ kind: "variable"; isUnsure?: boolean } & Parameter)
  | { kind: "import"; module: ModuleName; member?: string };

export type Bindings = Map<string, Binding>;

/** One name of an import statement. `member` is `*` for all. `bound` is the module that `alias` stands for. */
export type Import = { module: ModuleName; member?: string; alias: string; bound: ModuleName };

const BLOCKS = ["IfStatement", "TryStatement", "WithStatement", "ForStatement", "WhileStatement"];

export function readImport(source: Source, statement: SyntaxNode): Import[] {
  const text = textAt(source, statement).replace(/#.*|[()\\]/g, " ");
  const [, dots = "", from, listed = ""] = /^(?:from\s*(\.*)\s*(\S*?)\s*\b)?import\b(.*)/s.exec(text) ?? [];
  return listed.split(",").flatMap((item): Import[] => {
    const [name, , alias] = item.trim().split(/\s+/);
    if (!name) return [];
    const module = { dots: dots.length, parts: (from ?? name).split(".").filter(Boolean) };
    if (from !== undefined) return [{ module, member: name, alias: alias ?? name, bound: module }];
    const top = module.parts.slice(0, 1);
    return [{ module, alias: alias ?? top.join(), bound: alias ? module : { dots: 0, parts: top } }];
  });
}

function docstringAt(source: Source, statement: SyntaxNode | undefined): string {
  const only = statement?.name === "ExpressionStatement" && statement.firstChild;
  const read = only ? readExpression(source, only) : undefined;
  return read?.kind === "value" && typeof read.value === "string" ? read.value : "";
}

function readParameter(source: Source, nodes: SyntaxNode[]): Parameter[] {
  const name = nodes.find((node) => node.name === "VariableName");
  const hint = nodes.find((node) => node.name === "TypeDef")?.lastChild;
  const equals = nodes.findLastIndex((node) => node.name === "AssignOp");
  const [value, more] = equals < 0 ? [] : nodes.slice(equals + 1);
  const initial = value && readExpression(source, value);
  if (!name) return [];
  return [
    {
      name: textAt(source, name),
      hint: hint ? readExpression(source, hint) : undefined,
      initial: initial && more ? { kind: "other", line: initial.line } : initial,
      stars: ["", "*", "**"].indexOf(nodes[0] === name ? "" : textAt(source, nodes[0])),
    },
  ];
}

function readDecorator(source: Source, node: SyntaxNode): Expression {
  const line = source.lineAt(node.from);
  const [name = "", ...members] = node.getChildren("VariableName").map((part) => textAt(source, part));
  const callee = members.reduce<Expression>((of, member) => ({ kind: "member", line, of, name: member }), {
    kind: "name",
    line,
    name,
  });
  const list = node.getChild("ArgList");
  return list ? { kind: "call", line, callee, args: readArguments(source, list) } : callee;
}

function readDefinition(
  source: Source,
  node: SyntaxNode,
  decorators: SyntaxNode[],
): PythonFunction | PythonClass {
  const body = node.getChild("Body");
  const definition = {
    name: textAt(source, node.getChild("VariableName")),
    line: source.lineAt(node.from),
    decorators: decorators.map((decorator) => readDecorator(source, decorator)),
    docstring: docstringAt(source, childrenOf(body)[1]),
  };
  if (node.name === "FunctionDefinition") {
    const parameters = itemsOf(node.getChild("ParamList")).flatMap((item) => readParameter(source, item));
    return { kind: "function", ...definition, parameters };
  }
  const members: Bindings = new Map();
  readBindings(source, body, members);
  return { kind: "class", ...definition, bases: readArguments(source, node.getChild("ArgList")), members };
}

/** The variable that a statement such as `A["b"] = 1`, `A += b` or `A.update(b)` changes. */
function changedBy(source: Source, statement: SyntaxNode): string | undefined {
  const text = textAt(source, statement);
  if (statement.name === "ExpressionStatement")
    return /^(\w+)(\[[^\]]*\])*\.(update|append|extend|insert|add|pop|remove|setdefault|clear|sort)\(/.exec(
      text,
    )?.[1];
  const isMember = statement.name === "AssignStatement" && statement.firstChild?.name === "MemberExpression";
  return isMember || /^(Update|Delete)Statement/.test(statement.name)
    ? /^(?:del\s+)?(\w+)/.exec(text)?.[1]
    : undefined;
}

/** Adds the names that a module's or a class's statements bind. A value that depends on a branch is `isUnsure`. */
export function readBindings(
  source: Source,
  body: SyntaxNode | null,
  into: Bindings,
  isBranch = false,
): void {
  const statements = childrenOf(body).flatMap((node) =>
    node.name === "StatementGroup" ? childrenOf(node) : node,
  );
  for (const [index, statement] of statements.entries()) {
    const nodes = childrenOf(statement);
    const defined = statement.name === "DecoratedStatement" ? statement.lastChild : statement;
    const changed = changedBy(source, statement);
    if (changed) {
      const earlier = into.get(changed);
      if (earlier?.kind === "variable") earlier.isUnsure = true;
    } else if (defined?.name === "FunctionDefinition" || defined?.name === "ClassDefinition") {
      const definition = readDefinition(source, defined, statement.getChildren("Decorator"));
      // A stand-in under `except ImportError` is not what runs.
      if (!(isBranch && into.get(definition.name)?.kind === "import")) into.set(definition.name, definition);
    } else if (statement.name === "ImportStatement") {
      for (const { alias, bound, member } of readImport(source, statement))
        if (member !== "*" && !(isBranch && into.has(alias)))
          into.set(alias, { kind: "import", module: bound, member });
    } else if (statement.name === "TypeDefinition") {
      const name = textAt(source, nodes[1]);
      into.set(name, { kind: "variable", name, initial: readExpression(source, nodes.at(-1) as SyntaxNode) });
    } else if (statement.name === "AssignStatement") {
      const equals = nodes.findLastIndex((node) => node.name === "AssignOp");
      const targets = nodes.slice(0, equals < 0 ? 1 : equals);
      const about = docstringAt(source, statements[index + 1]);
      const isUnpacked = targets.some((node) => node.name === ",");
      for (const parameter of readParameter(source, nodes))
        for (const target of targets.filter((node) => node.name === "VariableName")) {
          const name = textAt(source, target);
          if (isBranch && into.get(name)?.kind === "import") continue;
          const isUnsure = isUnpacked || into.has(name);
          into.set(name, { ...parameter, kind: "variable", name, about, isUnsure });
        }
    } else if (BLOCKS.includes(statement.name) && !/^if\s+__name__\s*==/.test(textAt(source, statement))) {
      for (const block of statement.getChildren("Body")) readBindings(source, block, into, true);
    }
  }
}
