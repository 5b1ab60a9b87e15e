import type { Basis } from "../extract/facts.ts";

/** Where an import's specifier leads. `path` tries it as a file from the importer's folder upward. */
export type ModuleSystem = "node" | "python" | "go" | "cargo" | "path";

/** A place to look for a member that its type does not declare. `resolve/added-members.ts` explains each. */
export type MemberSource =
  | "extensions"
  | "scopeFunctions"
  | "reopened"
  | "throughAlias"
  | "fromKotlin"
  | "numbered"
  | "pointees"
  | "dereferenced"
  | "outside";

/** What names mean in a language, where languages differ. The resolver asks these, and never which language it has. */
export interface Traits {
  /** `path` by default. */
  modules?: ModuleSystem;
  addedMembers?: MemberSource[];
  /** The web frameworks whose routes it may declare. */
  frameworks?: Basis[];
  /** Only what is exported leaves a module, also through `module.exports`, and a module can be called. */
  commonJs?: boolean;
  /** A file is a module with submodules, and a name that is not found is one of those or a package. */
  fileModules?: boolean;
  /** A capitalised name in an import may be a namespace, and not a type. */
  capitalNamespaces?: boolean;
  /** Any file adds to a namespace, even to one from outside, and `a::b` sees into `a`. */
  openNamespaces?: boolean;
  /** Where a type's members may be written apart from it: `nowhere`, in its `file`, or by default anywhere. */
  detachedMembers?: "nowhere" | "file";
  /** A block of members belongs to the one type that its name resolves to, and not to its namesakes. */
  exactOwners?: boolean;
  /** Such a block can give a type further bases. */
  extensionBases?: boolean;
  /** Types of one name in one namespace are one type. */
  partialTypes?: boolean;
  /** A type may have a field and a method of one name. */
  fieldsApart?: boolean;
  /** A local cannot hide a method. */
  methodsApart?: boolean;
  /** A call may mean a base's method with other parameters. */
  inheritedOverloads?: boolean;
  /** The types of a call's arguments choose among overloads. With `converting`, a constructor may convert one. */
  overloads?: "strict" | "converting";
  /** The type of a string literal among those arguments. `String` by default. */
  stringType?: string;
  /** A type can implement an interface without naming it. */
  structural?: boolean;
  /** A variable that holds a function passes its calls on. */
  functionValues?: boolean;
  /** `f.call(…)` and `f.apply(…)` call `f`. */
  callAndApply?: boolean;
  /** Its template can name the methods of the objects in its script. */
  template?: boolean;
  /** A pointer is taken for what it points at, so a subscript of an instance gives such an instance. */
  pointerItems?: boolean;
  /** Declaring a local runs its type's constructor. */
  declarationConstructs?: boolean;
  /** A class without a constructor has its base's. */
  inheritedConstructors?: boolean;
  /** A bare `new` inside a class creates it. */
  bareNew?: boolean;
  /** `Optional<T>` is a box with methods of its own, and not a `T` that may be missing. */
  boxedOptional?: boolean;
  /** Calling a collection, as a subscript is written in the grammar, gives an item. */
  subscriptCalls?: boolean;
  /** A lambda stands for an interface's one abstract method. */
  lambdaInterfaces?: boolean;
  /** A field of the family's other language is called by its getter, which gives the field's type. */
  getterCalls?: boolean;
  /** Other languages of the family see a field through `getX` and `setX`. */
  fieldAccessors?: boolean;
  /** A field is declared with a `$`, and used without. */
  bareFields?: boolean;
  /** In `value, ok := …` the first name gets the value. */
  commaOk?: boolean;
  /** An item of a collection from outside the project is from outside too. */
  foreignItems?: boolean;
  /** A loop over a map gives its keys, and not its entries. */
  loopsOverKeys?: boolean;
}
