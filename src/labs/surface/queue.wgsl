// A queue of stores for each pixel, so that one thread can replay them in list
// order.
//
// A queue is a linked list of pieces: the parts of stores that fall in that
// pixel. A store has up to four, and piece `part` of store `index` is the node
// 4 * index + part + 1. Node 0 ends a list.

import package::surface::pixel::surface;

@group(2) @binding(0) var<storage, read_write> heads: array<atomic<u32>>;
@group(2) @binding(1) var<storage, read_write> links: array<u32>;

// All first pieces lie together, since most stores have no other.
fn linkIndex(node: u32) -> u32 {
  return (node - 1u) % 4u * surface.storeCount + (node - 1u) / 4u;
}

fn nextNode(node: u32) -> u32 {
  return links[linkIndex(node)];
}

fn enqueue(pixel: u32, node: u32) {
  links[linkIndex(node)] = atomicExchange(&heads[pixel], node);
}

// Threads joined in any order, so merge runs of 1, 2, 4… nodes until one is
// left. Gives its first node.
fn sortedQueue(pixel: u32) -> u32 {
  var head = atomicLoad(&heads[pixel]);
  if head == 0u || nextNode(head) == 0u { return head; }
  for (var run = 1u; ; run *= 2u) {
    var left = head;
    var tail = 0u;
    var merges = 0u;
    for (; left != 0u; merges++) {
      var right = left;
      var leftCount = 0u;
      for (; leftCount < run && right != 0u; leftCount++) {
        right = nextNode(right);
      }
      var rightCount = run;
      while leftCount > 0u || (rightCount > 0u && right != 0u) {
        var taken = right;
        if leftCount > 0u && (rightCount == 0u || right == 0u || left < right) {
          taken = left;
          left = nextNode(left);
          leftCount--;
        } else {
          right = nextNode(right);
          rightCount--;
        }
        if tail == 0u { head = taken; } else { links[linkIndex(tail)] = taken; }
        tail = taken;
      }
      left = right;
    }
    links[linkIndex(tail)] = 0u;
    if merges == 1u { break; }
  }
  return head;
}
