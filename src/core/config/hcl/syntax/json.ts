/** HCL's JSON syntax, as in `.tf.json`. */
import { parseTree, type Node, type ParseError } from 'jsonc-parser';
import type {
  Attribute,
  Block,
  Body,
  Expression,
  HclParser,
  JsonReading,
  ParsedFile,
  SourceFile,
  SourceRange,
} from './tree';

const COMMENT_KEY = '//';

export function parseJsonFile(file: SourceFile, parser: HclParser): ParsedFile {
  const errors: ParseError[] = [];
  const root = parseTree(file.text, errors);
  const isComplete = root !== undefined && errors.length === 0;
  const lineEnds = [...file.text.matchAll(/\n/g)].map(({ index }) => index);

  const rangeOf = ({ offset, length }: Node): SourceRange => {
    let low = 0;
    for (let high = lineEnds.length; low < high;) {
      const middle = (low + high) >> 1;
      if ((lineEnds[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return { file, start: offset, end: offset + length, line: low + 1 };
  };

  const readExpression = (node: Node, reading: JsonReading): Expression => {
    const range = rangeOf(node);
    if (node.type === 'array') {
      return { kind: 'tuple', items: (node.children ?? []).map((item) => readExpression(item, reading)), range };
    }
    if (node.type === 'object') {
      const entries = propertiesOf(node).map(([key, value]) => ({
        key: readExpression(key, reading),
        value: readExpression(value, reading),
      }));
      return { kind: 'object', entries, range };
    }
    if (node.type === 'number') return { kind: 'number', digits: file.text.slice(range.start, range.end), range };
    const value = node.value as string | boolean | null;
    if (typeof value !== 'string' || reading === 'constant') return { kind: 'literal', value, range };
    return reading === 'bare' ? parser.parseExpression(value, range) : parser.parseTemplate(value, range);
  };

  const readAttribute = (value: Node): Attribute => {
    const read: Partial<Record<JsonReading, Expression>> = {};
    return {
      range: rangeOf(value.parent ?? value),
      expression: (reading = 'template') => (read[reading] ??= readExpression(value, reading)),
    };
  };

  const readBlocks = (node: Node, labels: string[], missing: number): Block[] =>
    objectsOf(node).flatMap((object) =>
      missing === 0
        ? [{ labels, range: rangeOf(object === node ? (node.parent ?? node) : object), body: readBody([object]) }]
        : propertiesOf(object).flatMap(([key, value]) =>
            readBlocks(value, [...labels, key.value as string], missing - 1),
          ),
    );

  const readBody = (objects: Node[]): Body => {
    const properties = objects.flatMap(propertiesOf).filter(([key]) => key.value !== COMMENT_KEY);
    return {
      attributes: new Map(properties.map(([key, value]) => [key.value as string, readAttribute(value)])),
      blockTypes: [],
      blocks: (type, labels = 0) =>
        properties.flatMap(([key, value]) => (key.value === type ? readBlocks(value, [], labels) : [])),
      isJson: true,
    };
  };

  return { body: readBody(isComplete ? objectsOf(root) : []), isComplete };
}

/** Wherever an object stands for blocks, an array of objects may too. */
function objectsOf(node: Node): Node[] {
  return (node.type === 'array' ? (node.children ?? []) : [node]).filter(({ type }) => type === 'object');
}

function propertiesOf(object: Node): [key: Node, value: Node][] {
  return (object.children ?? []).map(({ children }) => children as [Node, Node]);
}
